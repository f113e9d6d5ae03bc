package dev.fencelint.cli.annotate;

import static java.util.stream.Collectors.groupingBy;

import com.sun.source.tree.DirectiveTree;
import com.sun.source.tree.ModuleTree;
import com.sun.source.tree.RequiresTree;
import dev.fencelint.cli.check.Syntax;
import dev.fencelint.cli.fix.Draft;
import dev.fencelint.cli.fix.Drafts;
import dev.fencelint.cli.fix.Patch;
import dev.fencelint.cli.source.SourceFile;
import dev.fencelint.cli.source.SourceReader;
import dev.fencelint.report.Fix;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Lets each module that gets contracts read the module of the annotations. */
public final class ModuleDeclarations {
  private static final String ANNOTATIONS = "fencelint.annotations";
  private static final String REQUIRES = "requires static " + ANNOTATIONS + ";";

  private static final Pattern UP_TO_BRACE =
      Pattern.compile("(?:[\\s{]|//.*+|(?s:/\\*.*?\\*/))*+}");

  private final Drafts sources;
  private final Drafts modules;
  private final Map<Optional<Path>, List<Draft>> byModule;

  /** Drafts the declarations, and drops the drafts of a module whose own cannot be changed. */
  public ModuleDeclarations(Drafts sources, Charset charset) throws IOException {
    this.sources = sources;
    this.modules = new Drafts(charset);
    this.byModule = sources.all().stream().collect(groupingBy(draft -> moduleOf(draft.path())));
    for (Optional<Path> module : byModule.keySet()) {
      if (module.isPresent()) {
        draft(new SourceReader(charset).read(module.get()));
      }
    }
    refuseSourcesOfRefusedModules();
  }

  public Drafts drafts() {
    return modules;
  }

  /** To be called before the sources are saved. */
  public void save() {
    modules.save();
    refuseSourcesOfRefusedModules();
  }

  private void refuseSourcesOfRefusedModules() {
    for (Drafts.Refusal module : modules.refusals()) {
      for (Draft draft : byModule.getOrDefault(Optional.of(module.file()), List.of())) {
        sources.refuse(
            draft.original(), module.file() + " needs '" + REQUIRES + "', and " + module.reason());
      }
    }
  }

  private static Optional<Path> moduleOf(Path source) {
    Path here = Path.of("").toAbsolutePath();
    return Stream.iterate(source.toAbsolutePath().normalize(), Objects::nonNull, Path::getParent)
        .map(folder -> folder.resolve("module-info.java"))
        .filter(Files::isRegularFile)
        .findFirst()
        .map(file -> file.startsWith(here) && !source.isAbsolute() ? here.relativize(file) : file);
  }

  private void draft(SourceFile file) throws IOException {
    Syntax syntax = Syntax.of(file);
    ModuleTree module = syntax.unit().getModule();
    if (module != null && module.getDirectives().stream().anyMatch(ModuleDeclarations::readsThem)) {
      return;
    } else if (!Files.isWritable(file.path())) {
      modules.refuse(file, "it is read-only");
      return;
    }
    int brace = module == null ? -1 : closingBrace(syntax, module);
    if (modules.open(file, brace < 0) && module != null) {
      Fix.Edit edit = insertion(syntax, module, brace);
      modules.apply(file, Patch.of(new Fix(REQUIRES, List.of(edit))), 1);
    }
  }

  /** Negative if there is none. The tree's own end is that of the file. */
  private static int closingBrace(Syntax syntax, ModuleTree module) {
    int last =
        module.getDirectives().stream()
            .mapToInt(syntax::end)
            .max()
            .orElse(syntax.end(module.getName()));
    Matcher rest = UP_TO_BRACE.matcher(syntax.file().text());
    return last >= 0 && rest.region(last, rest.regionEnd()).lookingAt() ? rest.end() - 1 : -1;
  }

  private static boolean readsThem(DirectiveTree directive) {
    return directive instanceof RequiresTree requires
        && requires.getModuleName().toString().equals(ANNOTATIONS);
  }

  /** Before the closing brace, on a line of its own if that has one. */
  private static Fix.Edit insertion(Syntax syntax, ModuleTree module, int brace) {
    String text = syntax.file().text();
    int lineStart = text.lastIndexOf('\n', brace) + 1;
    if (!text.substring(lineStart, brace).isBlank()) {
      return new Fix.Edit(syntax.file().toUri(), brace, brace, " " + REQUIRES + " ");
    }
    String indent =
        module.getDirectives().stream()
            .map(syntax::start)
            .map(start -> text.substring(text.lastIndexOf('\n', start) + 1, start))
            .filter(String::isBlank)
            .findFirst()
            .orElse("  ");
    String line = indent + REQUIRES + (text.contains("\r\n") ? "\r\n" : "\n");
    return new Fix.Edit(syntax.file().toUri(), lineStart, lineStart, line);
  }
}
