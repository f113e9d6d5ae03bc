package dev.fencelint.rewrite;

import com.sun.source.util.JavacTask;
import dev.fencelint.lower.JavacProgram;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;

/** One file, and the questions about it that all of its edits share. */
record Workbench(
    SourceText source,
    Elements elements,
    Types types,
    Scopes scopes,
    TypeNames typeNames,
    Callables callables,
    Effects effects) {
  static Workbench of(SourceText source, JavacTask task, JavacProgram program) {
    Elements elements = task.getElements();
    Types types = task.getTypes();
    Scopes scopes = new Scopes(source, elements);
    Callables callables = new Callables(source, program);
    return new Workbench(
        source,
        elements,
        types,
        scopes,
        new TypeNames(source, elements, types, scopes),
        callables,
        new Effects(source, callables, new Implicit(source, types)));
  }
}
