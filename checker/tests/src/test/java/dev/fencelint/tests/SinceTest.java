package dev.fencelint.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fencelint.tests.hosts.Cli;
import dev.fencelint.tests.hosts.Job;
import dev.fencelint.tests.hosts.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code check --since}, with the real git. */
final class SinceTest {
  private static final String OLD = Samples.doubleLoad("Old");

  @TempDir Path root;

  @BeforeEach
  void branchOffAMainThatHasOneFinding() throws Exception {
    git("init", "--initial-branch=main");
    write("app/p/Old.java", OLD);
    write("app/p/Reader.java", Samples.READER);
    write("my lib/p/Box.java", Samples.box("getVolatile"));
    commit();
    git("checkout", "-b", "work");
  }

  @Test
  void anOldFindingPassesHoweverItsFileIsEdited() throws Exception {
    write("app/p/Old.java", "// A licence.\r\n" + OLD.replace("\n", "\r\n\r\n"));
    String status = git("status", "--porcelain", "--ignored");

    Cli run = Cli.run("check", "--since", "main", root);

    assertThat(run.err())
        .contains("left out 1 finding that the merge base with main", "0 findings");
    assertThat(run.exitCode()).isZero();
    assertThat(git("status", "--porcelain", "--ignored")).isEqualTo(status);
  }

  @Test
  void aNewFindingFailsWhetherOrNotItIsCommitted() throws Exception {
    String again = "if (text.getPlain() != null) { return text.getPlain().length(); } return 0;";
    write("app/p/Old.java", OLD.replace("return 0;", again));
    write("app/p/Copy.java", Samples.doubleLoad("Copy"));

    assertThat(fresh(root)).containsExactly("Copy.java:5", "Old.java:7");
    commit();
    assertThat(fresh(root)).containsExactly("Copy.java:5", "Old.java:7");
  }

  @Test
  void aWeakenedAccessorBringsAFindingInAnUnchangedFile() throws Exception {
    write("my lib/p/Box.java", Samples.box("get"));
    String library = "sourcepath=" + root.resolve("my lib");

    assertThat(fresh(root)).containsExactly("Reader.java:5");
    assertThat(fresh(root.resolve("app"), library)).containsExactly("Reader.java:5");
    commit();
    git("branch", "--force", "main");
    assertThat(fresh(root.resolve("app"), library)).isEmpty();
  }

  @Test
  void aFindingMovesWithItsFileButOnlyOnce() throws Exception {
    Files.delete(root.resolve("app/p/Old.java"));
    write("other/q/First.java", Samples.doubleLoad("First").replace("package p", "package q"));
    assertThat(fresh(root.resolve("other"))).isEmpty();

    write("other/p/Second.java", Samples.doubleLoad("Second"));
    assertThat(fresh(root)).hasSize(1);
  }

  @Test
  void whatMainDidAfterTheBranchDoesNotCount() throws Exception {
    git("checkout", "main");
    write("app/p/Old.java", "package p; class Old {}");
    write("app/p/Late.java", Samples.doubleLoad("Late"));
    commit();
    git("checkout", "work");
    write("app/p/Late.java", Samples.doubleLoad("Late"));

    assertThat(fresh(root)).containsExactly("Late.java:5");
  }

  @Test
  void onlyNewFindingsAreFixed() throws Exception {
    Path added = write("app/p/Added.java", Samples.doubleLoad("Added"));

    assertThat(Cli.run("check", "--since=main", "--fix", root).exitCode()).isZero();

    assertThat(root.resolve("app/p/Old.java")).hasContent(OLD);
    assertThat(added).content().containsOnlyOnce("getPlain");
  }

  @Test
  void historyThatIsNotThereIsAnError(@TempDir Path elsewhere) throws Exception {
    write("app/p/New.java", "package p; class New {}");
    commit();
    Path shallow = elsewhere.resolve("shallow");
    git("clone", "--depth=1", "--no-single-branch", root.toUri().toString(), shallow.toString());
    Path outside = Samples.write(elsewhere.resolve("A.java"), "class A {}");

    assertRefused("knows no revision 'mian'", "--since=mian", root);
    assertRefused("knows no revision '--all'", "--since=--all", root);
    assertRefused("fetch-depth: 0", "--since=origin/main", shallow);
    assertRefused("fetch-depth: 0", "--since=HEAD~1", shallow);
    assertRefused("--since: git says", "--since=main", outside);
    assertRefused("does not go with", "--since=main", "--accept", root);
  }

  private static void assertRefused(String reason, Object... arguments) throws Exception {
    List<Object> all = new ArrayList<>(List.of("check"));
    all.addAll(List.of(arguments));
    Cli run = Cli.run(all.toArray());
    assertThat(run.err()).contains(reason).hasLineCount(1);
    assertThat(run.exitCode()).isEqualTo(2);
  }

  private static List<String> fresh(Path folder, String... options) throws Exception {
    List<String> all = new ArrayList<>(List.of(options));
    all.add("since=main");
    Outcome outcome = Cli.check(Job.of(folder).withOptions(all.toArray(String[]::new)));
    assertThat(outcome.errors()).isEmpty();
    assertThat(outcome.succeeded()).isEqualTo(outcome.findings().isEmpty());
    return outcome.findings().stream()
        .map(it -> it.file().getFileName() + ":" + it.line())
        .toList();
  }

  private Path write(String name, String text) throws IOException {
    return Samples.write(root.resolve(name), text);
  }

  private void commit() throws Exception {
    git("add", "--all");
    git(
        "-c",
        "user.name=test",
        "-c",
        "user.email=test",
        "commit",
        "--no-gpg-sign",
        "--no-verify",
        "--message=change");
  }

  private String git(String... arguments) throws Exception {
    List<String> command = new ArrayList<>(List.of("git"));
    command.addAll(List.of(arguments));
    ProcessBuilder builder =
        new ProcessBuilder(command).directory(root.toFile()).redirectErrorStream(true);
    builder.environment().keySet().removeIf(name -> name.startsWith("GIT_"));
    Process git = builder.start();
    String out = new String(git.getInputStream().readAllBytes(), UTF_8);
    assertThat(git.waitFor()).as(out).isZero();
    return out;
  }
}
