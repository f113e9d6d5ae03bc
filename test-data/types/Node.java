package types;

class Node {
  final int id = hashCode();
  final int[] fixed = new int[1];
  int value;
  Node next;

  int value() { return value; }
}
