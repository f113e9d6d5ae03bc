package resets;

import java.util.Map;

/** The null that the lookup starts from never gets as far as the store. */
public class Refreshed {
  private volatile String address;

  public void refresh(Map<String, String> hosts) {
    String found = null;
    if (!hosts.isEmpty()) {
      found = hosts.get("main");
    }
    if (found == null) {
      throw new IllegalArgumentException("no host");
    }
    address = found;
  }

  public int length() {
    return address == null ? 0 : address.length();
  }
}
