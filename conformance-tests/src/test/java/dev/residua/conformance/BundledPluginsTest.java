package dev.residua.conformance;

import dev.residua.api.Plugin;

/** Every plugin that ServiceLoader finds, so that a new one is checked without being listed anywhere. */
class BundledPluginsTest extends PluginConformance {
    BundledPluginsTest() {
        super(Plugin.class);
    }
}
