package dev.nodgate.faults;

/** Breaks the running product from inside its database, once for each of the checker's rules. */
final class PlantedBugs {
    private static final String TRIGGER = """
        create function planted.%1$s() returns trigger language plpgsql as $$ begin %4$s; end $$;
        create trigger %1$s before %2$s for each row when (%3$s) execute function planted.%1$s();
        """;

    private static final String WITH_STATUS =
            "convert_to(jsonb_set(convert_from(%s, 'UTF8')::jsonb, '{status}', '\"%s\"')::text, 'UTF8')";

    private PlantedBugs() {}

    static String plant() {
        return "create schema planted;"
                + TRIGGER.formatted(
                        "loses_verdicts",
                        "insert on gate.outbox",
                        "position('\"reader-0\"' in new.payload) > 0 and new.topic = 'violations'",
                        "return null")
                + TRIGGER.formatted(
                        "forgets_records", "insert on audit.inbox", "true", "delete from audit.inbox; return new")
                + TRIGGER.formatted("forgets_claims", "update on gate.actions", "new.status = 'claimed'", "return old")
                + TRIGGER.formatted(
                        "skips_people",
                        "insert on gate.actions",
                        "position('\"asker-1\"' in new.state) > 0",
                        "new.status = 'approved'; new.state = " + WITH_STATUS.formatted("new.state", "approved")
                                + "; return new")
                + TRIGGER.formatted(
                        "forgets_spending",
                        "insert on gate.spending",
                        "true",
                        "new.counter = gen_random_uuid(); return new")
                + TRIGGER.formatted(
                        "forgets_deadlines",
                        "insert on gate.actions",
                        "position('\"spender\"' in new.state) + position('\"asker-2\"' in new.state) > 0",
                        "new.due_at = null; return new")
                + TRIGGER.formatted(
                        "loses_endings",
                        "insert on operator_authority.outbox",
                        "position('\"asker-2\"' in new.payload) > 0",
                        "return null");
    }

    /** Its last bug is that what was denied turns out withdrawn. */
    static String remove() {
        return "drop schema planted cascade; update gate.actions set state = "
                + WITH_STATUS.formatted("state", "withdrawn") + " where status = 'denied'";
    }
}
