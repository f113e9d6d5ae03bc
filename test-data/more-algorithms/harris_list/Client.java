package harris_list;

public final class Client {
    public static void main(String[] args) throws InterruptedException {
        SortedSet set = new SortedSet();
        set.add(9);
        Thread other = new Thread(() -> {
            set.add(3);
            set.remove(3);
        });
        other.start();
        boolean present = set.contains(9);
        boolean addedTwice = set.add(9);
        other.join();
        if (!present || addedTwice) throw new AssertionError("9 went missing");
    }
}
