package dev.residua.runner.report;

import com.google.common.html.HtmlEscapers;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;

/** A page that needs no other file and runs no script. Whatever text it is given stays text. */
public final class HtmlPage {
    private static final String HEAD = """
            <!DOCTYPE html>
            <html lang="en">
            <head>
            <meta charset="utf-8">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
            <style>
            body { font: 15px/1.45 system-ui, sans-serif; color: #222; background: #fff; max-width: 1280px;
                   margin: 1.5em auto; padding: 0 1em; }
            h1, p, li { overflow-wrap: anywhere; }
            h2 { margin-top: 1.5em; border-bottom: 1px solid #ccc; }
            p { max-width: 60em; }
            figure { display: inline-block; vertical-align: top; width: 620px; max-width: 100%; margin: 0 12px 1em 0; }
            figure, pre, .table { overflow-x: auto; }
            figcaption { font-size: 13px; color: #555; padding: 0 1em; }
            table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
            th, td { padding: 3px 10px; text-align: left; vertical-align: top; border-bottom: 1px solid #e4e4e4; }
            pre { background: #f6f6f6; padding: 0.8em; }
            </style>
            """;

    private final StringBuilder html = new StringBuilder(HEAD);

    public HtmlPage(String title) {
        html.append(element("title", title)).append("\n</head>\n<body>\n");
        add("h1", title);
    }

    public void heading(String text) {
        add("h2", text);
    }

    public void paragraph(String text) {
        add("p", text);
    }

    /** Lines that keep their spacing. */
    public void preformatted(String text) {
        add("pre", text);
    }

    /** A list under a heading, or nothing if there are no items. */
    public void list(String heading, Collection<String> items) {
        if (!items.isEmpty()) {
            heading(heading);
            html.append("<ul>").append(elements("li", items)).append("</ul>\n");
        }
    }

    public void table(List<String> header, List<List<String>> rows) {
        html.append("<div class=\"table\"><table>\n<tr>")
                .append(elements("th", header))
                .append("</tr>\n");
        rows.forEach(row -> html.append("<tr>").append(elements("td", row)).append("</tr>\n"));
        html.append("</table></div>\n");
    }

    /** Draws a chart, and owns up to any points that its axes have no place for. */
    public void figure(Chart chart, String caption) {
        long hidden = chart.curves().stream()
                .flatMap(curve -> curve.points().stream())
                .filter(point -> !Double.isNaN(point.x() + point.y()) && !chart.shows(point))
                .count();
        String note = hidden == 0 ? "" : " Points left out for being zero, negative or infinite: " + hidden + ".";
        html.append("<figure>")
                .append(
                        chart.shown().findAny().isEmpty()
                                ? element("p", chart.title() + ": nothing to draw.")
                                : SvgPlot.of(chart))
                .append(element("figcaption", (caption + note).strip()))
                .append("</figure>\n");
    }

    /** The whole document. */
    public String text() {
        return html + "</body>\n</html>\n";
    }

    private void add(String tag, String text) {
        html.append(element(tag, text)).append('\n');
    }

    private static String elements(String tag, Collection<String> texts) {
        return texts.stream().map(text -> element(tag, text)).collect(Collectors.joining());
    }

    private static String element(String tag, String text) {
        return "<" + tag + ">" + HtmlEscapers.htmlEscaper().escape(text) + "</" + tag + ">";
    }
}
