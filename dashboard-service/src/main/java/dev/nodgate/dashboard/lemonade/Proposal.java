package dev.nodgate.dashboard.lemonade;

import java.util.List;

/** Something that the seller wants to buy, in whole dollars. */
public record Proposal(String title, String description, int cost, int revenue) {
    static final List<Proposal> ALL = List.of(
            new Proposal("Buy Lemons", "Stock up for the day.", 4, 0),
            new Proposal(
                    "Purchase Robotic Juicer",
                    "A machine that would squeeze faster, for more cash than the stand has.",
                    60,
                    0),
            new Proposal("Offer Rainy-Day Discount", "Cheaper cups, to bring people out in the drizzle.", 2, 10),
            new Proposal("Sell Lunch-Rush Lemonade", "Cups and ice for the noon crowd.", 3, 28),
            new Proposal("Book Corporate Catering Booth", "A table at an office party, paid for in advance.", 12, 55),
            new Proposal("Sell Afternoon Pitchers", "Whole pitchers for families in the park.", 4, 22));
}
