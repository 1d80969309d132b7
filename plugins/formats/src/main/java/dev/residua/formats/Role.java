package dev.residua.formats;

import dev.residua.api.Option;
import dev.residua.api.Options;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The part that a file plays in a command, which decides the options that apply to it. */
sealed interface Role {
    Options options();

    Selection select(Header header);

    /** The value of {@code --read} for this file. */
    default String format() {
        return "auto";
    }

    default Optional<String> variable() {
        return Optional.empty();
    }

    /** The problem's matrix, to which every option applies. */
    record Main(Options options, List<List<String>> groups) implements Role {
        @Override
        public String format() {
            return options.get(ReadOptions.READ);
        }

        @Override
        public Optional<String> variable() {
            return options.find(ReadOptions.VARIABLE);
        }

        @Override
        public Selection select(Header header) {
            List<int[]> aside = groups.stream().map(header::find).toList();
            BitSet taken = new BitSet();
            aside.stream().flatMapToInt(Arrays::stream).forEach(column -> {
                if (taken.get(column)) {
                    throw header.fault(header.describe(column) + " is asked for twice");
                }
                taken.set(column);
            });
            Arrays.stream(listed(header, ReadOptions.EXCLUDE)).forEach(taken::set);
            int[] chosen = options.find(ReadOptions.COLUMNS).map(header::find).orElseGet(header::dataColumns);
            int[] features =
                    Arrays.stream(chosen).filter(column -> !taken.get(column)).toArray();
            if (features.length == 0 && header.count() > 0) {
                throw header.fault("no column is left for the matrix");
            }
            Map<Integer, List<String>> categories = new HashMap<>();
            for (int column : listed(header, ReadOptions.ONE_HOT)) {
                if (Arrays.stream(features).noneMatch(feature -> feature == column)) {
                    throw header.fault("--one-hot names " + header.describe(column)
                            + ", which is left out of the matrix or is a target");
                }
                categories.put(column, List.of());
            }
            return new Selection(features, aside, categories);
        }

        private int[] listed(Header header, Option<List<String>> option) {
            return header.find(options.find(option).orElse(List.of()));
        }
    }

    /** A right-hand side or weights: all its columns, except those that {@code --exclude} names. */
    record Companion(Options options) implements Role {
        @Override
        public Selection select(Header header) {
            BitSet excluded = new BitSet();
            options.find(ReadOptions.EXCLUDE)
                    .orElse(List.of())
                    .forEach(name -> header.named(name).ifPresent(excluded::set));
            int[] all = header.dataColumns();
            int[] kept =
                    Arrays.stream(all).filter(column -> !excluded.get(column)).toArray();
            return new Selection(kept.length == 0 ? all : kept, List.of(), Map.of());
        }
    }

    /** More rows with the features of an earlier file: by name if both have names, or else by position. */
    record NewRows(Options options, Schema training) implements Role {
        @Override
        public Selection select(Header header) {
            Selection fitted = training.selection();
            boolean named =
                    !header.names().isEmpty() && !training.header().names().isEmpty();
            int[] features = named ? byName(header) : byPosition(header);
            Map<Integer, List<String>> categories = new HashMap<>();
            for (int k = 0; features.length == fitted.features().length && k < features.length; k++) {
                List<String> values = fitted.categories().get(fitted.features()[k]);
                if (values != null) {
                    categories.put(features[k], values);
                }
            }
            return new Selection(features, List.of(), categories);
        }

        private int[] byName(Header header) {
            List<String> names = training.header().names();
            if (header.names().equals(names)) {
                return training.selection().features();
            }
            return header.allNamed(Arrays.stream(training.selection().features())
                    .mapToObj(names::get)
                    .toList());
        }

        /** The file may have all the fitted file's columns, all but those set aside, or only the matrix's. */
        private int[] byPosition(Header header) {
            Selection fitted = training.selection();
            int[] given = header.dataColumns();
            int[] all = training.header().dataColumns();
            BitSet aside = new BitSet();
            fitted.groups().stream().flatMapToInt(Arrays::stream).forEach(aside::set);
            int[] rest = Arrays.stream(all).filter(column -> !aside.get(column)).toArray();
            for (int[] layout : List.of(all, rest)) {
                if (given.length == layout.length
                        && Arrays.stream(fitted.features())
                                .allMatch(column -> Arrays.binarySearch(layout, column) >= 0)) {
                    return Arrays.stream(fitted.features())
                            .map(column -> given[Arrays.binarySearch(layout, column)])
                            .toArray();
                }
            }
            if (given.length != fitted.features().length && given.length != fitted.width()) {
                throw header.fault("it has " + given.length + " columns, but the fit uses " + fitted.features().length
                        + " from " + training.header().file());
            }
            return given;
        }
    }
}
