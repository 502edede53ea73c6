package dev.nodgate.notify;

/** The variables that say where notifications go. */
public enum DestinationSetting {
    /** The bot's token. */
    NODGATE_SLACK_BOT_TOKEN,
    /** The bot's default channel. */
    NODGATE_SLACK_CHANNEL,
    /** Takes clicks over Socket Mode, which needs no public address. */
    NODGATE_SLACK_APP_TOKEN,
    /** Takes clicks at the notify service's {@code /slack/interactions}. Expose only that path. */
    NODGATE_SLACK_SIGNING_SECRET,
    /** Used if there is no bot token. Its messages have only a link, and are never updated. */
    NODGATE_SLACK_WEBHOOK_URL,
    /** The Web API's address, if not {@code https://slack.com/api}. */
    NODGATE_SLACK_API_URL,
    /** Receives signed events. */
    NODGATE_WEBHOOK_URL,
    /** Make it with {@code echo whsec_$(openssl rand -base64 32)}. To rotate it, give two with a comma between. */
    NODGATE_WEBHOOK_SECRET,
    /** {@code smtp://user:password@host:587}, which demands STARTTLS except on loopback, or {@code smtps://…}. */
    NODGATE_SMTP_URL,
    /** The sender. */
    NODGATE_MAIL_FROM,
    /** The default recipients, with commas between. */
    NODGATE_MAIL_TO
}
