package harris_list;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** Harris's sorted list. A node is deleted by putting a marker behind it, since Java has no spare pointer bit. */
public final class SortedSet {
    private static class Node {
        int key;
        Node next;
    }

    private static final class Marker extends Node {}

    private record Window(Node before, Node at) {}

    private static final VarHandle NEXT;

    static {
        try {
            MethodHandles.Lookup lookup = MethodHandles.lookup();
            NEXT = lookup.findVarHandle(Node.class, "next", Node.class);
        } catch (ReflectiveOperationException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    private final Node head = new Node();

    private static Node successor(Node node) {
        return (Node) NEXT.getAcquire(node); // weaken: getAcquire => getOpaque
    }

    private Window search(int key) {
        restart:
        for (;;) {
            Node before = head;
            Node at = successor(before);
            while (at != null) {
                Node after = successor(at);
                if (after instanceof Marker) {
                    after = successor(after);
                    if (!NEXT.weakCompareAndSetRelease(before, at, after)) continue restart;
                } else if (at.key >= key) {
                    break;
                } else {
                    before = at;
                }
                at = after;
            }
            return new Window(before, at);
        }
    }

    public boolean add(int key) {
        Node node = new Node();
        node.key = key;
        for (;;) {
            Window window = search(key);
            if (window.at() != null && window.at().key == key) return false;
            node.next = window.at();
            if (NEXT.weakCompareAndSetRelease(window.before(), window.at(), node)) return true; // weaken: weakCompareAndSetRelease => weakCompareAndSetPlain
        }
    }

    public boolean remove(int key) {
        for (;;) {
            Node victim = search(key).at();
            if (victim == null || victim.key != key) return false;
            Node after = successor(victim);
            if (after instanceof Marker) continue;
            Node marker = new Marker();
            marker.next = after;
            if (NEXT.weakCompareAndSetRelease(victim, after, marker)) return true; // weaken: weakCompareAndSetRelease => weakCompareAndSetPlain
        }
    }

    public boolean contains(int key) {
        Node node = head;
        while ((node = (Node) NEXT.getAcquire(node)) != null) { // weaken: getAcquire => getOpaque
            if (!(node instanceof Marker) && node.key >= key) {
                return node.key == key && !(NEXT.getOpaque(node) instanceof Marker);
            }
        }
        return false;
    }
}
