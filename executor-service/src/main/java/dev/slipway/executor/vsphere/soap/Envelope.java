package dev.slipway.executor.vsphere.soap;

import dev.slipway.executor.provider.ProviderException;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.xml.XMLConstants;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** Turns requests into SOAP documents, and documents into replies. */
final class Envelope {
    private static final String OPENING = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>"
            + "<soap:Envelope xmlns:soap=\"http://schemas.xmlsoap.org/soap/envelope/\" xmlns:xsd=\""
            + XMLConstants.W3C_XML_SCHEMA_NS_URI
            + "\" xmlns:xsi=\"" + XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI + "\"><soap:Body>";
    private static final int DEEPEST = 500;

    private Envelope() {}

    static String around(Xml request) {
        StringBuilder out = new StringBuilder(OPENING);
        write(request, " xmlns=\"urn:vim25\"", out);
        return out.append("</soap:Body></soap:Envelope>").toString();
    }

    /** The one element of the body, which is a response or a fault. It is absent from anything but SOAP. */
    static Optional<Xml> open(byte[] document) {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        // The JDK counts each &amp; against its limits on entities, and a machine's settings may have any number.
        factory.setProperty("jdk.xml.maxGeneralEntitySizeLimit", 0);
        factory.setProperty("jdk.xml.totalEntitySizeLimit", 0);
        factory.setProperty("jdk.xml.maxElementDepth", DEEPEST);
        try {
            XMLStreamReader reader = factory.createXMLStreamReader(new ByteArrayInputStream(document));
            reader.nextTag();
            return read(reader).child("Body").children().stream().findFirst();
        } catch (XMLStreamException e) {
            return Optional.empty();
        }
    }

    private static Xml read(XMLStreamReader reader) throws XMLStreamException {
        String name = reader.getLocalName();
        String type = "";
        String refType = "";
        for (int i = 0; i < reader.getAttributeCount(); i++) {
            if (!reader.getAttributeLocalName(i).equals("type")) {
                continue;
            }
            if (XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI.equals(reader.getAttributeNamespace(i))) {
                type = reader.getAttributeValue(i);
            } else {
                refType = reader.getAttributeValue(i);
            }
        }
        StringBuilder text = new StringBuilder();
        List<Xml> children = new ArrayList<>();
        while (reader.next() != XMLStreamConstants.END_ELEMENT) {
            if (reader.isStartElement()) {
                children.add(read(reader));
            } else if (reader.isCharacters()) {
                text.append(reader.getText());
            }
        }
        return new Xml(name, type, refType, children.isEmpty() ? text.toString() : "", List.copyOf(children));
    }

    private static void write(Xml element, String namespace, StringBuilder out) {
        out.append('<').append(element.name()).append(namespace);
        if (!element.type().isEmpty()) {
            escape(element, element.type(), out.append(" xsi:type=\"")).append('"');
        }
        if (!element.refType().isEmpty()) {
            escape(element, element.refType(), out.append(" type=\"")).append('"');
        }
        escape(element, element.text(), out.append('>'));
        element.children().forEach(child -> write(child, "", out));
        out.append("</").append(element.name()).append('>');
    }

    /** The JDK's writer would leave a carriage return to be read as a line feed, and pass what XML forbids. */
    private static StringBuilder escape(Xml element, String text, StringBuilder out) {
        text.codePoints().forEach(character -> {
            if ("<>&\"\r".indexOf(character) >= 0) {
                out.append("&#").append(character).append(';');
            } else if ((character < ' ' && character != '\n' && character != '\t')
                    || character == 0xFFFE
                    || character == 0xFFFF) {
                throw new ProviderException(
                        "invalid_text",
                        "vCenter cannot be sent the character U+%04X, which is in a %s."
                                .formatted(character, element.name()));
            } else {
                out.appendCodePoint(character);
            }
        });
        return out;
    }
}
