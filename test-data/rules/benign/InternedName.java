package benign;

import java.util.List;
import java.util.function.Supplier;

/** A helper's result type tells whether the object has state, whatever the helper got it from. */
class InternedName {
  private final Supplier<String> names;
  private final Supplier<List<String>> lists;
  private Object name;
  private Object list;

  InternedName(Supplier<String> names, Supplier<List<String>> lists) {
    this.names = names;
    this.lists = lists;
  }

  private String newName() {
    return names.get();
  }

  private List<String> newList() {
    return lists.get();
  }

  public void warmName() {
    if (name == null) {
      synchronized (this) {
        if (name == null) {
          name = newName();
        }
      }
    }
  }

  public void warmList() {
    if (list == null) {
      synchronized (this) {
        if (list == null) {
          list = newList(); // expect: MissingRelease: 'list'
        }
      }
    }
  }
}
