package contracts;


final class Node { int value; Node next; }
