package dev.nodgate.dashboard.lemonade;

import dev.nodgate.dashboard.pages.Outcome;
import dev.nodgate.events.Ids;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where one run stands.
 *
 * @param step the number of the proposal being reviewed, from 1; 0 before the first
 * @param waitingId the action that waits for a person, if one does
 * @param news a sentence for each thing that has happened
 */
public record Run(
        String id,
        Phase phase,
        int step,
        int cash,
        int revenue,
        @Nullable UUID waitingId,
        List<String> news) {
    private static final int STARTING_CASH = 25;
    private static final int TARGET = 100;

    public enum Phase {
        IDLE,
        RUNNING,
        AUTOMATED_REVIEW,
        HUMAN_REVIEW_REQUIRED,
        COMPLETE;

        public String label() {
            return new Outcome(name().toLowerCase(Locale.ROOT)).label();
        }
    }

    static Run fresh(Phase phase) {
        return new Run("lemonade-" + Ids.next(), phase, 0, STARTING_CASH, 0, null, List.of());
    }

    Run reviewing(int number) {
        return new Run(id, Phase.AUTOMATED_REVIEW, number, cash, revenue, null, news);
    }

    Run waitingOn(UUID action) {
        return new Run(id, Phase.HUMAN_REVIEW_REQUIRED, step, cash, revenue, action, news);
    }

    Run buying(Proposal proposal) {
        return new Run(
                id,
                phase,
                step,
                cash + proposal.revenue() - proposal.cost(),
                revenue + proposal.revenue(),
                waitingId,
                news);
    }

    Run noting(Phase next, String sentence) {
        return new Run(
                id,
                next,
                step,
                cash,
                revenue,
                null,
                Stream.concat(news.stream(), Stream.of(sentence)).toList());
    }

    public boolean underWay() {
        return phase != Phase.IDLE && phase != Phase.COMPLETE;
    }

    public Proposal proposal() {
        return Proposal.ALL.get(Math.max(step, 1) - 1);
    }

    public int target() {
        return TARGET;
    }

    public int remaining() {
        return Math.max(0, TARGET - revenue);
    }
}
