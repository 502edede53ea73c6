package dev.nodgate.events;

/** A coding agent that has hooks. */
public enum AgentHost implements Worded {
    CLAUDE_CODE,
    CODEX,
    GEMINI,
    CURSOR;

    @Override
    public String word() {
        return Worded.super.word().replace('_', '-');
    }

    /** The hook and the commands must agree on this, or a plan's manifest would be for another agent. */
    public static String agentName(String kind, String user, String machine) {
        return kind + "-" + user + "@" + machine;
    }
}
