package dev.residua.pde;

import java.util.List;

/** A way to simulate a {@link Defect}. */
interface Scheme {
    /** The samples for each point that cost too little to be worth saving. */
    long modestSamples();

    /** The samples for all points together that take some seconds. */
    double ampleSamples();

    /** The terms of the simplest useful estimate, by whose variance the guard compares weights. */
    List<Term> firstTerms();

    /** Chooses the terms to draw, and how often, from draws that are then discarded. */
    Plan plan(Pilot pilot);
}
