import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** Threads race to copy objects, as in a parallel collector. Both methods have a bug. */
final class Evacuator {
  static final class Cell {
    long payload;
    Cell forwardee;
  }

  private static final VarHandle FORWARDEE;

  static {
    try {
      FORWARDEE = MethodHandles.lookup().findVarHandle(Cell.class, "forwardee", Cell.class);
    } catch (ReflectiveOperationException e) {
      throw new ExceptionInInitializerError(e);
    }
  }

  /** Loads the forwardee twice, and the second load may return null after the first did not. */
  Cell resolve(Cell cell) {
    if (FORWARDEE.get(cell) != null) {
      return (Cell) FORWARDEE.getAcquire(cell);
    }
    return cell;
  }

  /** The loser of the race reads the winner's copy, and nothing makes its contents visible. */
  long evacuate(Cell cell) {
    Cell copy = new Cell();
    copy.payload = cell.payload;
    Cell winner = (Cell) FORWARDEE.compareAndExchangeRelease(cell, null, copy);
    if (winner == null) {
      return copy.payload;
    }
    return winner.payload;
  }
}
