package dev.fencelint.cli.litmus;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fencelint.model.LitmusTest;
import dev.fencelint.model.Model;
import dev.fencelint.model.Position;
import dev.fencelint.model.Verdict;
import java.awt.geom.Rectangle2D;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;

class ExecutionGraphTest {
  private static final String RELAXED = "d.set(1); x.setRelease(1) || r0=x.get(); r1=d.get()";

  @Test
  void drawsEachEdgeAndALegend() throws Exception {
    Element svg = draw(RELAXED, "r0=1 & r1=0", Captions.NONE);

    assertThat(all(svg, "polyline"))
        .extracting(line -> line.getAttribute("class"))
        .containsExactly("po", "po", "rf", "fr", "po", "rf", "sw", "co", "fr");
    assertThat(texts(svg))
        .contains("Allowed: r0=1 & r1=0", "d: r1=d.get()", "reads 1 from b", "rf: is read by");
  }

  @Test
  void marksARejectedCandidate() throws Exception {
    Element svg = draw(RELAXED.replace("x.get", "x.getAcquire"), "r0=1 & r1=0", Captions.NONE);

    assertThat(texts(svg)).contains("Forbidden: r0=1 & r1=0", "sw");
    assertThat(String.join(" ", texts(svg))).contains("This one breaks coherence");
    assertThat(boxes(svg)).noneMatch(box -> box.getAttribute("stroke-dasharray").equals("none"));
  }

  @Test
  void markupInCaptionsStaysText() throws Exception {
    String markup = "</text><script>f('&amp;')</script>]]>";
    Captions captions =
        new Captions(Map.of(new Position(0, 0), markup), Map.of(1, "<b>\u0000\ud800\uffff"));

    Element svg = draw(RELAXED, "r0=1 & r1=0", captions);

    assertThat(texts(svg)).contains(markup, "<b>\uFFFD\uFFFD\uFFFD");
    assertThat(all(svg, "script")).isEmpty();
  }

  @Test
  void longNamesWrapAndStayInThePicture() throws Exception {
    String name = "aVeryLongFieldName".repeat(9);
    Captions captions = new Captions(Map.of(new Position(0, 0), name), Map.of(1, name));

    Element svg = draw(name + ".set(1) || r0=" + name + ".get()", name + "=1", captions);

    assertThat(String.join("", texts(svg))).contains(name + ".set(1)" + name);
    assertThat(number(svg, "width")).isLessThan(1400);
    for (Element text : all(svg, "text")) {
      assertThat(number(text, "x") + Svg.CELL * text.getTextContent().length())
          .isLessThan(number(svg, "width"));
    }
  }

  @Test
  void noArrowCrossesABoxOrLeavesThePicture() throws Exception {
    List<String> rows = Files.readAllLines(Path.of("../../test-data/litmus.tsv"));
    for (String row : rows.subList(1, rows.size())) {
      String[] fields = row.split("\t", -1);
      Element svg = draw(fields[1], fields[2], Captions.NONE);
      Rectangle2D page = new Rectangle2D.Double(0, 0, number(svg, "width"), number(svg, "height"));
      List<Rectangle2D> boxes = boxes(svg).stream().map(ExecutionGraphTest::inside).toList();
      for (Element line : all(svg, "polyline")) {
        int[] xy =
            Arrays.stream(line.getAttribute("points").split("[ ,]", -1))
                .mapToInt(Integer::parseInt)
                .toArray();
        for (int end = 2; end < xy.length; end += 2) {
          assertThat(page.contains(xy[end], xy[end + 1])).as(fields[0]).isTrue();
          int i = end;
          assertThat(boxes)
              .as(fields[0])
              .noneMatch(box -> box.intersectsLine(xy[i - 2], xy[i - 1], xy[i], xy[i + 1]));
        }
      }
    }
  }

  private static Element draw(String threads, String outcome, Captions captions) throws Exception {
    Verdict verdict = Model.SPEC.check(LitmusTest.parse(threads, outcome));
    String svg =
        verdict instanceof Verdict.Allowed allowed
            ? ExecutionGraph.allowed(allowed.execution(), captions)
            : ExecutionGraph.rejected(
                ((Verdict.Forbidden) verdict).rejection().orElseThrow(), captions);
    return DocumentBuilderFactory.newInstance()
        .newDocumentBuilder()
        .parse(new InputSource(new StringReader(svg)))
        .getDocumentElement();
  }

  private static List<Element> all(Element svg, String tag) {
    NodeList nodes = svg.getElementsByTagName(tag);
    return IntStream.range(0, nodes.getLength()).mapToObj(i -> (Element) nodes.item(i)).toList();
  }

  private static List<String> texts(Element svg) {
    return all(svg, "text").stream().map(Element::getTextContent).toList();
  }

  private static List<Element> boxes(Element svg) {
    return all(svg, "rect").stream().filter(rect -> rect.hasAttribute("stroke")).toList();
  }

  private static Rectangle2D inside(Element box) {
    return new Rectangle2D.Double(
        number(box, "x") + 1,
        number(box, "y") + 1,
        number(box, "width") - 2,
        number(box, "height") - 2);
  }

  private static int number(Element element, String attribute) {
    return Integer.parseInt(element.getAttribute(attribute));
  }
}
