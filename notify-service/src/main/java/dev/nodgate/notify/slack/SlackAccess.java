package dev.nodgate.notify.slack;

import com.google.common.base.CharMatcher;
import com.google.common.base.Suppliers;
import com.slack.api.Slack;
import com.slack.api.SlackConfig;
import dev.nodgate.notify.DestinationSetting;
import dev.nodgate.notify.NotifySettings;
import dev.nodgate.notify.Secrets;
import dev.nodgate.notify.delivery.Courier;
import jakarta.inject.Singleton;
import java.net.URI;
import java.util.Optional;
import java.util.function.Supplier;

/** The Slack settings, and the SDK's client for them. */
@Singleton
class SlackAccess {
    final Optional<String> botToken;
    final Optional<String> channel;
    final Optional<String> signingSecret;
    final Optional<String> appToken;
    final Optional<URI> incomingWebhook;
    final BlockKit blockKit;
    private final Supplier<Slack> sdk;

    SlackAccess(Secrets secrets, NotifySettings settings) {
        botToken = secrets.secret(DestinationSetting.NODGATE_SLACK_BOT_TOKEN);
        channel = secrets.setting(DestinationSetting.NODGATE_SLACK_CHANNEL);
        signingSecret = secrets.secret(DestinationSetting.NODGATE_SLACK_SIGNING_SECRET);
        appToken = secrets.secret(DestinationSetting.NODGATE_SLACK_APP_TOKEN);
        incomingWebhook = secrets.url(DestinationSetting.NODGATE_SLACK_WEBHOOK_URL, "https", "http");
        blockKit = new BlockKit(settings.dashboardUrl());
        Optional<String> api = secrets.setting(DestinationSetting.NODGATE_SLACK_API_URL);
        sdk = Suppliers.memoize(() -> {
            var config = new SlackConfig();
            api.ifPresent(url ->
                    config.setMethodsEndpointUrlPrefix(CharMatcher.is('/').trimTrailingFrom(url) + "/"));
            // Its statistics would call auth.test, and pacing is ours.
            config.setStatsEnabled(false);
            config.setHttpClientCallTimeoutMillis((int) Courier.TIMEOUT.toMillis());
            return Slack.getInstance(config);
        });
    }

    Slack sdk() {
        return sdk.get();
    }

    boolean hearsClicks() {
        return signingSecret.isPresent() || appToken.isPresent();
    }
}
