package clean.morse_reader;

// Correct: the empty-bodied and call-only loops end because a callee on the same thread writes the field they test.
public class MorseReader {
    private final String tape = "...  --- ...";
    private int at;
    private char symbol = '.';

    private char advance() {
        return symbol = at < tape.length() ? tape.charAt(at++) : '$';
    }

    void skipLetter() {
        while (symbol != ' ' && symbol != '$') advance();
        while (symbol == ' ' && advance() != '$') { }
    }

    public static void main(String[] args) {
        MorseReader r = new MorseReader();
        r.skipLetter();
        if (r.symbol != '-') throw new AssertionError();
    }
}
