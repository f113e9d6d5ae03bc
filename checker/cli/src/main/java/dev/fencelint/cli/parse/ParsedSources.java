package dev.fencelint.cli.parse;

import com.github.javaparser.JavaParser;
import com.github.javaparser.ParseResult;
import com.github.javaparser.ParserConfiguration;
import com.github.javaparser.Problem;
import com.github.javaparser.TokenRange;
import com.github.javaparser.ast.CompilationUnit;
import com.github.javaparser.ast.body.TypeDeclaration;
import com.github.javaparser.symbolsolver.JavaSymbolSolver;
import com.github.javaparser.symbolsolver.javaparsermodel.JavaParserFacade;
import com.github.javaparser.symbolsolver.resolution.typesolvers.ClassLoaderTypeSolver;
import com.github.javaparser.symbolsolver.resolution.typesolvers.CombinedTypeSolver;
import com.github.javaparser.symbolsolver.resolution.typesolvers.MemoryTypeSolver;
import dev.fencelint.cli.check.Results.BrokenFile;
import dev.fencelint.cli.source.SourceFile;
import dev.fencelint.ir.Span;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Parses files so that their names resolve to each other, to the class path and to the JDK. */
public final class ParsedSources implements AutoCloseable {
  private final URLClassLoader libraries;
  private final List<ParsedFile> files = new ArrayList<>();
  private final List<BrokenFile> unparsed = new ArrayList<>();

  public ParsedSources(List<SourceFile> sources, List<Path> classPath) throws IOException {
    List<URL> urls = new ArrayList<>();
    for (Path entry : classPath) {
      urls.add(entry.toUri().toURL());
    }
    libraries = new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
    MemoryTypeSolver declared = new MemoryTypeSolver();
    CombinedTypeSolver types =
        new CombinedTypeSolver(declared, new ClassLoaderTypeSolver(libraries));
    JavaParser parser =
        new JavaParser(
            new ParserConfiguration()
                .setLanguageLevel(ParserConfiguration.LanguageLevel.BLEEDING_EDGE)
                .setAttributeComments(false)
                .setSymbolResolver(new JavaSymbolSolver(types)));
    for (SourceFile source : sources) {
      ParseResult<CompilationUnit> result = parser.parse(source.text());
      if (result.isSuccessful()) {
        CompilationUnit unit = result.getResult().orElseThrow();
        files.add(new ParsedFile(source, unit));
        unit.getTypes().forEach(type -> declare(type, declared, JavaParserFacade.get(types)));
      } else {
        unparsed.add(broken(source, result.getProblem(0)));
      }
    }
  }

  /** Asks the symbol solver, which throws whatever it likes where a class is missing. */
  public static <T> Optional<T> solved(Supplier<T> question) {
    try {
      return Optional.of(question.get());
    } catch (RuntimeException | LinkageError | StackOverflowError unsolved) {
      return Optional.empty();
    }
  }

  public List<ParsedFile> files() {
    return List.copyOf(files);
  }

  /** The files that JavaParser refused, each with its first problem. */
  public List<BrokenFile> unparsed() {
    return List.copyOf(unparsed);
  }

  @Override
  public void close() throws IOException {
    libraries.close();
  }

  private static void declare(
      TypeDeclaration<?> type, MemoryTypeSolver declared, JavaParserFacade facade) {
    type.getFullyQualifiedName()
        .ifPresent(name -> declared.addDeclaration(name, facade.getTypeDeclaration(type)));
    for (var member : type.getMembers()) {
      if (member instanceof TypeDeclaration<?> nested) {
        declare(nested, declared, facade);
      }
    }
  }

  private static BrokenFile broken(SourceFile source, Problem problem) {
    int line =
        problem.getLocation().flatMap(TokenRange::toRange).map(at -> at.begin.line).orElse(1);
    String reason = problem.getMessage().split(", expected|\\R", 2)[0];
    return new BrokenFile(
        new Span(source.toUri(), 0, 0, line),
        "left out, because JavaParser cannot read it (" + reason + ")");
  }
}
