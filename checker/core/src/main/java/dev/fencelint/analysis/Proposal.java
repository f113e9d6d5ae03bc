package dev.fencelint.analysis;

import dev.fencelint.ir.FieldRef;
import dev.fencelint.ir.MethodRef;
import java.util.List;

/**
 * Contracts that the code keeps today, and that make sense only together.
 *
 * @param marks the first is the one that the others serve
 */
public record Proposal(List<Mark> marks) {
  /** One annotation for one declaration. */
  public sealed interface Mark {
    String annotation();

    /** The declaration's name in messages. */
    String title();
  }

  public record OnField(FieldRef field, String annotation) implements Mark {
    @Override
    public String title() {
      return field.owner().simpleName() + "." + field.name();
    }
  }

  public record OnMethod(MethodRef method, String annotation) implements Mark {
    @Override
    public String title() {
      return method.title();
    }
  }

  public Mark subject() {
    return marks.get(0);
  }
}
