package dev.fencelint;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.Architectures.LayeredArchitecture;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** Keeps the arrows between the packages one-way. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
final class ArchitectureTest {
  private static final List<String> PACKAGES =
      List.of(
          "ir",
          "model",
          "report",
          "syntax",
          "lower",
          "flow",
          "link",
          "facts",
          "index",
          "threads",
          "protocols",
          "contracts",
          "analysis",
          "proof",
          "repair",
          "rewrite",
          "rules",
          "engine",
          "plugin");

  private final JavaClasses core =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages("dev.fencelint");

  @Test
  void packagesUseOnlyThoseBeforeThem() {
    LayeredArchitecture layers = layeredArchitecture().consideringOnlyDependenciesInLayers();
    for (String name : PACKAGES) {
      layers = layers.layer(name).definedBy("dev.fencelint." + name + "..");
    }
    layers =
        layers.ensureAllClassesAreContainedInArchitecture().whereLayer("ir").mayNotAccessAnyLayer();
    for (int i = 1; i < PACKAGES.size(); i++) {
      layers =
          layers
              .whereLayer(PACKAGES.get(i))
              .mayOnlyAccessLayers(PACKAGES.subList(0, i).toArray(String[]::new));
    }
    layers.check(core);
  }

  @Test
  void onlyTheEngineAndTheFixesKnowHowCodeIsLowered() {
    noClasses()
        .that()
        .resideOutsideOfPackages("..lower..", "..rewrite..", "..engine..", "..plugin..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("dev.fencelint.lower..")
        .check(core);
  }

  @Test
  void onlyTheFrontEndKnowsJavac() {
    noClasses()
        .that()
        .resideOutsideOfPackages(
            "dev.fencelint.syntax..",
            "dev.fencelint.lower..",
            "dev.fencelint.rewrite..",
            "dev.fencelint.engine..",
            "dev.fencelint.plugin..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("com.sun..", "javax.lang.model..", "javax.tools..")
        .check(core);
  }

  @Test
  void nothingNeedsJavacsInternalsExported() {
    noClasses().should().dependOnClassesThat().resideInAPackage("com.sun.tools..").check(core);
  }

  // Build daemons run many compilations in one JVM.
  @Test
  void staticFieldsAreFinal() {
    fields().that().areStatic().should().beFinal().check(core);
  }
}
