package dev.slipway.gateway.reports;

import dev.slipway.contracts.api.RunView;
import dev.slipway.gateway.reports.Case.Verdict;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Writes cases in the form of JUnit XML that Jenkins and GitLab read. */
final class JUnitXml {
    private static final Pattern COLOURS_AND_MOVES = Pattern.compile("\\e\\[[0-?]{0,64}[ -/]{0,4}[@-~]");

    private final XMLStreamWriter xml;

    private JUnitXml(XMLStreamWriter xml) {
        this.xml = xml;
    }

    static String of(RunView run, List<Case> cases) {
        StringWriter text = new StringWriter();
        try {
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
            new JUnitXml(xml).document(run, cases);
            xml.close();
        } catch (XMLStreamException e) {
            throw new IllegalStateException("A report could not be written to memory", e);
        }
        return text + "\n";
    }

    private void document(RunView run, List<Case> cases) throws XMLStreamException {
        xml.writeStartDocument("UTF-8", "1.0");
        open("testsuites");
        open("testsuite");
        attribute("name", run.stack());
        attribute("id", run.id());
        attribute("tests", Integer.toString(cases.size()));
        attribute("failures", count(cases, Verdict.FAILURE));
        attribute("errors", count(cases, Verdict.ERROR));
        attribute("skipped", count(cases, Verdict.SKIPPED));
        attribute("time", seconds(Cases.between(run.startedAt(), run.endedAt())));
        attribute(
                "timestamp",
                DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(
                        LocalDateTime.ofInstant(run.createdAt().truncatedTo(ChronoUnit.SECONDS), ZoneOffset.UTC)));
        for (Case each : cases) {
            testCase(run.stack(), each);
        }
        xml.writeCharacters("\n");
        xml.writeEndDocument();
    }

    private void testCase(String stack, Case one) throws XMLStreamException {
        open("testcase");
        attribute("classname", stack);
        attribute("name", one.name());
        attribute("time", seconds(one.time()));
        if (one.verdict() != Verdict.PASSED) {
            open(one.verdict().name().toLowerCase(Locale.ROOT));
            attribute("message", one.message());
            xml.writeCharacters(legal(one.detail()));
            xml.writeEndElement();
        }
        if (!one.output().isEmpty()) {
            open("system-out");
            xml.writeCharacters(legal(one.output()));
            xml.writeEndElement();
        }
        xml.writeEndElement();
    }

    private void open(String element) throws XMLStreamException {
        xml.writeCharacters("\n");
        xml.writeStartElement(element);
    }

    private void attribute(String name, String value) throws XMLStreamException {
        xml.writeAttribute(name, legal(value));
    }

    /** XML 1.0 has no way to write most control characters or half a surrogate pair, and the writer does not check. */
    private static String legal(String text) {
        StringBuilder legal = new StringBuilder(text.length());
        COLOURS_AND_MOVES.matcher(text).replaceAll("").codePoints().forEach(point -> {
            boolean allowed = point == '\t'
                    || point == '\n'
                    || point == '\r'
                    || (point >= 0x20 && point <= 0xD7FF)
                    || (point >= 0xE000 && point <= 0xFFFD)
                    || point >= 0x10000;
            legal.appendCodePoint(allowed ? point : 0xFFFD);
        });
        return legal.toString();
    }

    private static String count(List<Case> cases, Verdict verdict) {
        return Long.toString(
                cases.stream().filter(each -> each.verdict() == verdict).count());
    }

    private static String seconds(Duration time) {
        return BigDecimal.valueOf(time.toMillis(), 3).toPlainString();
    }
}
