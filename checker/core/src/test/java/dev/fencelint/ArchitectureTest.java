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
  private final JavaClasses core =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages("dev.fencelint");

  @Test
  void packagesUseOnlyThoseBelowThem() {
    LayeredArchitecture layers = layeredArchitecture().consideringOnlyDependenciesInLayers();
    for (String name :
        List.of(
            "ir",
            "model",
            "report",
            "lower",
            "analysis",
            "proof",
            "repair",
            "rewrite",
            "rules",
            "engine",
            "plugin")) {
      layers = layers.optionalLayer(name).definedBy("dev.fencelint." + name + "..");
    }
    layers
        .ensureAllClassesAreContainedInArchitecture()
        .whereLayer("ir")
        .mayNotAccessAnyLayer()
        .whereLayer("model")
        .mayOnlyAccessLayers("ir")
        .whereLayer("report")
        .mayOnlyAccessLayers("ir", "model")
        .whereLayer("lower")
        .mayOnlyAccessLayers("ir")
        .whereLayer("analysis")
        .mayOnlyAccessLayers("ir", "model")
        .whereLayer("proof")
        .mayOnlyAccessLayers("analysis", "ir", "model", "report")
        .whereLayer("repair")
        .mayOnlyAccessLayers("analysis", "ir", "model", "proof", "report")
        .whereLayer("rewrite")
        .mayOnlyAccessLayers("ir", "lower", "repair", "report")
        .whereLayer("rules")
        .mayOnlyAccessLayers("analysis", "ir", "model", "proof", "repair", "report")
        .whereLayer("plugin")
        .mayNotBeAccessedByAnyLayer()
        .whereLayer("plugin")
        .mayOnlyAccessLayers("engine", "ir", "lower", "report", "rules")
        .check(core);
  }

  @Test
  void onlyTheFrontEndKnowsJavac() {
    noClasses()
        .that()
        .resideOutsideOfPackages(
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
