package dev.fencelint.tests.hosts;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.networknt.schema.InputFormat;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SpecVersion;
import com.networknt.schema.ValidationMessage;
import java.util.List;
import java.util.Set;

/** Reads the parts of a SARIF log. */
public final class Sarif {
  private Sarif() {}

  public static List<JsonObject> all(JsonObject owner, String array) {
    return owner.getAsJsonArray(array).asList().stream().map(JsonElement::getAsJsonObject).toList();
  }

  public static JsonObject first(JsonObject owner, String array) {
    return all(owner, array).get(0);
  }

  public static String text(JsonObject owner, String property) {
    return owner.getAsJsonObject(property).get("text").getAsString();
  }

  public static Set<ValidationMessage> schemaViolations(String log) {
    return JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V7)
        .getSchema(Sarif.class.getResourceAsStream("/schema/sarif-schema-2.1.0.json"))
        .validate(log, InputFormat.JSON);
  }
}
