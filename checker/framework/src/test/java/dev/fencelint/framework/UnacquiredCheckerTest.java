package dev.fencelint.framework;

import java.io.File;
import java.util.List;
import org.checkerframework.framework.test.CheckerFrameworkPerDirectoryTest;
import org.checkerframework.framework.test.TestRootDirectory;
import org.junit.runners.Parameterized.Parameters;

/** Each expected error is a comment on the line before it. */
@TestRootDirectory("../../test-data")
public final class UnacquiredCheckerTest extends CheckerFrameworkPerDirectoryTest {
  public UnacquiredCheckerTest(List<File> files) {
    super(files, UnacquiredChecker.class, "types");
  }

  @Parameters
  public static String[] getTestDirs() {
    return new String[] {"types"};
  }
}
