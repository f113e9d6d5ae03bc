package dev.fencelint.corpus;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.fencelint.cli.Main;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * What {@code fencelint check} said of one folder.
 *
 * @param failures one line for each method or file that was not analysed
 */
record Run(List<Finding> findings, List<String> failures) {
  /** The file is relative to the root of its source. */
  record Place(String file, int line) {}

  /** The first place is the finding's own. */
  record Finding(String rule, List<Place> places, String fingerprint, String message) {}

  static Run of(Path root, Path folder) throws IOException, InterruptedException {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    Main.run(new PrintWriter(out), new PrintWriter(err), "check", "--format=sarif", "" + folder);
    if (out.toString().isEmpty()) {
      throw new IOException(err.toString().strip());
    }
    JsonObject log = JsonParser.parseString(out.toString()).getAsJsonObject();
    JsonObject run = objects(log, "runs").findFirst().orElseThrow();
    return new Run(
        objects(run, "results").map(result -> finding(result, root)).toList(),
        objects(run, "invocations")
            .flatMap(invocation -> objects(invocation, "toolExecutionNotifications"))
            .filter(note -> note.get("level").getAsString().equals("error"))
            .map(note -> places(note, root).get(0).file() + ": " + message(note))
            .toList());
  }

  private static Finding finding(JsonObject result, Path root) {
    return new Finding(
        result.get("ruleId").getAsString(),
        places(result, root),
        result.getAsJsonObject("partialFingerprints").get("fencelint/v1").getAsString(),
        message(result));
  }

  private static List<Place> places(JsonObject owner, Path root) {
    return Stream.of("locations", "relatedLocations")
        .filter(owner::has)
        .flatMap(array -> objects(owner, array))
        .map(location -> place(location.getAsJsonObject("physicalLocation"), root))
        .toList();
  }

  private static Place place(JsonObject location, Path root) {
    String uri = location.getAsJsonObject("artifactLocation").get("uri").getAsString();
    return new Place(
        root.toUri().relativize(Path.of("").toAbsolutePath().toUri().resolve(uri)).getPath(),
        location.getAsJsonObject("region").get("startLine").getAsInt());
  }

  private static String message(JsonObject owner) {
    return owner.getAsJsonObject("message").get("text").getAsString().split("\n", 2)[0];
  }

  private static Stream<JsonObject> objects(JsonObject parent, String array) {
    return parent.getAsJsonArray(array).asList().stream().map(JsonElement::getAsJsonObject);
  }
}
