package dev.fencelint.cli.format;

import com.google.gson.annotations.SerializedName;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The SARIF 2.1.0 objects that Fencelint writes. Components bear their JSON names. */
final class Sarif {
  static final String SCHEMA =
      "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

  private Sarif() {}

  record Log(@SerializedName("$schema") String schema, String version, List<Run> runs) {}

  record Run(
      Tool tool,
      @Nullable Automation automationDetails,
      List<Invocation> invocations,
      String columnKind,
      List<Result> results) {}

  /** All up to the last slash of the id is the category. */
  record Automation(String id) {}

  record Tool(Driver driver) {}

  record Driver(String name, String version, List<Rule> rules) {}

  record Rule(
      String id,
      Message shortDescription,
      Message fullDescription,
      Help help,
      Configuration defaultConfiguration,
      Properties properties) {}

  record Help(String text, String markdown) {}

  record Configuration(boolean enabled, String level) {}

  record Properties(List<String> tags) {}

  record Invocation(boolean executionSuccessful, List<Notification> toolExecutionNotifications) {}

  record Notification(String level, Message message, List<Location> locations) {}

  record Result(
      String ruleId,
      String level,
      Message message,
      List<Location> locations,
      List<Location> relatedLocations,
      @Nullable List<SarifProofs.CodeFlow> codeFlows,
      @Nullable List<SarifProofs.Repair> fixes,
      Map<String, String> partialFingerprints) {}

  record Location(
      @Nullable Integer id, PhysicalLocation physicalLocation, @Nullable Message message) {}

  record PhysicalLocation(Artifact artifactLocation, Region region) {}

  record Artifact(String uri) {}

  /** GitHub requires all four. */
  record Region(int startLine, int startColumn, int endLine, int endColumn) {}

  record Message(String text) {}
}
