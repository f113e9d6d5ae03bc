package dev.fencelint.junit;

import dev.fencelint.explorer.Budget;
import dev.fencelint.explorer.Exploration;
import dev.fencelint.explorer.Explorer;
import dev.fencelint.explorer.TestMethod;
import dev.fencelint.explorer.classes.CannotRun;
import dev.fencelint.explorer.report.Failure;
import java.lang.annotation.Annotation;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.HierarchyTraversalMode;
import org.junit.platform.commons.support.ReflectionSupport;
import org.opentest4j.TestAbortedException;

/** Gives a test and its set-up to the explorer, in place of running them on this JVM. */
final class ExploreExtension implements InvocationInterceptor {
  private static final ExtensionContext.Namespace NAMESPACE =
      ExtensionContext.Namespace.create(ExploreExtension.class);

  /** The annotations with which common extensions fill a field. */
  private static final List<String> INJECTING =
      List.of(
          "org.junit.jupiter.api.io.", "org.mockito.", "org.springframework.", "jakarta.inject.");

  @Override
  public void interceptBeforeEachMethod(
      Invocation<Void> invocation,
      ReflectiveInvocationContext<Method> call,
      ExtensionContext context) {
    invocation.skip();
  }

  @Override
  public void interceptAfterEachMethod(
      Invocation<Void> invocation,
      ReflectiveInvocationContext<Method> call,
      ExtensionContext context) {
    invocation.skip();
  }

  @Override
  public void interceptTestMethod(
      Invocation<Void> invocation,
      ReflectiveInvocationContext<Method> call,
      ExtensionContext context) {
    invocation.skip();
    Method method = call.getExecutable();
    List<Class<?>> classes =
        context.getRequiredTestInstances().getAllInstances().stream()
            .<Class<?>>map(Object::getClass)
            .toList();
    refuseInjection(method, classes);
    TestMethod test =
        new TestMethod(classes.stream().map(Class::getName).toList(), method.getName());
    Exploration result =
        explore(
            test, AnnotationSupport.findAnnotation(method, Explore.class).orElseThrow(), context);
    if (result.failure().isEmpty()) {
      System.out.println(test + ": " + result.summary());
      return;
    }
    Failure failure = result.failure().get();
    if (failure.exception().equals(TestAbortedException.class.getName())) {
      throw new TestAbortedException(failure.symptom().get(0));
    }
    AssertionError error =
        new AssertionError(
            result.summary()
                + "\n\n"
                + failure.text()
                + "Replay it with @Explore(seed = "
                + failure.seed()
                + "L)");
    // The report has the calls that matter, and this JVM's are only JUnit's.
    error.setStackTrace(
        new StackTraceElement[] {
          new StackTraceElement(method.getDeclaringClass().getName(), method.getName(), null, -1)
        });
    throw error;
  }

  private static Exploration explore(TestMethod test, Explore settings, ExtensionContext context) {
    Budget budget =
        new Budget(settings.runs(), Duration.ofSeconds(settings.seconds()), settings.seed());
    try {
      // Starting the JDK costs more than most tests, so they share one explorer.
      Explorer explorer =
          context
              .getRoot()
              .getStore(NAMESPACE)
              .getOrComputeIfAbsent(
                  context.getRequiredTestClass().getClassLoader(), Explorer::new, Explorer.class);
      synchronized (explorer) {
        return explorer.explore(test, budget, Explorer.Progress.SILENT);
      }
    } catch (CannotRun e) {
      throw new ExtensionConfigurationException("cannot run " + test + ": " + e.getMessage());
    }
  }

  /** A run would find such a field empty, and fail for no fault of the code under test. */
  private static void refuseInjection(Method method, List<Class<?>> classes) {
    if (method.getParameterCount() > 0) {
      throw new ExtensionConfigurationException("an @Explore method cannot have parameters");
    }
    for (Class<?> type : classes) {
      List<Field> injected =
          ReflectionSupport.findFields(
              type, ExploreExtension::isInjected, HierarchyTraversalMode.TOP_DOWN);
      if (!injected.isEmpty()) {
        throw new ExtensionConfigurationException(
            "@Explore cannot fill the field "
                + injected.get(0).getName()
                + ", which belongs to another extension; move the test to a class without it");
      }
    }
  }

  private static boolean isInjected(Field field) {
    for (Annotation annotation : field.getAnnotations()) {
      if (INJECTING.stream().anyMatch(annotation.annotationType().getName()::startsWith)) {
        return true;
      }
    }
    return !AnnotationSupport.findRepeatableAnnotations(field, ExtendWith.class).isEmpty();
  }
}
