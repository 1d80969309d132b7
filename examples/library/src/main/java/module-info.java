/** Needed only on the module path. */
module example {
    requires dev.residua;
    requires dev.residua.api;
    requires dev.residua.problems;
}
