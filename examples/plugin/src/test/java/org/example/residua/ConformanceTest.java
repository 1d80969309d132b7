package org.example.residua;

import dev.residua.conformance.PluginConformance;

class ConformanceTest extends PluginConformance {
    ConformanceTest() {
        super(ExamplePlugin.class);
    }
}
