package flags;

/** A walk down a tree through final arrays waits for no one. */
public class Descent {
  static final class Block {
    final Object[] children = new Object[2];
  }

  private Block root = new Block();

  public Block last() {
    Block block = root;
    while (block != null) {
      block = (Block) block.children[0];
    }
    return block;
  }
}
