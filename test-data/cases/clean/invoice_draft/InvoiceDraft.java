package clean.invoice_draft;

// Correct: a single-threaded builder; it has ordinary unsynchronised mutators and never leaves the thread that made it.
import java.util.ArrayList;
import java.util.List;

public class InvoiceDraft {
    private List<String> notes;
    private int total;

    List<String> notes() {
        if (notes == null) notes = new ArrayList<>();
        return notes;
    }

    void charge(int cents, String why) {
        total += cents;
        notes().add(why);
    }

    public static void main(String[] args) {
        InvoiceDraft d = new InvoiceDraft();
        d.charge(250, "postage");
        if (d.total != 250 || d.notes().size() != 1) throw new AssertionError();
    }
}
