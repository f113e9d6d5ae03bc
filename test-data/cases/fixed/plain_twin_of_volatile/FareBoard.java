package fixed.plain_twin_of_volatile;

final class Tariff {
    int[] cents;
    int zones;

    Tariff(int[] cents, int zones) {
        this.cents = cents;
        this.zones = zones;
    }
}

public class FareBoard {
    private volatile Tariff postedTariff;

    FareBoard(Tariff first) { post(first); }

    public int fare(int fromZone, int toZone) {
        Tariff used;
        int cents;
        do {
            used = postedTariff;
            cents = used.cents[fromZone * used.zones + toZone];
        } while (withdrawn(used));
        return cents;
    }

    private boolean withdrawn(Tariff used) {
        return used != postedTariff;
    }

    void post(Tariff next) {
        postedTariff = next;
    }
}
