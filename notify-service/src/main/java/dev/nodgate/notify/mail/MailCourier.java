package dev.nodgate.notify.mail;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.google.common.collect.Lists;
import dev.nodgate.api.Destinations;
import dev.nodgate.events.VisibleText;
import dev.nodgate.notify.DestinationSetting;
import dev.nodgate.notify.NotifySettings;
import dev.nodgate.notify.Secrets;
import dev.nodgate.notify.delivery.Attempt;
import dev.nodgate.notify.delivery.Courier;
import dev.nodgate.notify.delivery.Lane;
import dev.nodgate.notify.delivery.Medium;
import dev.nodgate.notify.delivery.Notice;
import dev.nodgate.notify.subjects.Subject;
import jakarta.inject.Singleton;
import jakarta.mail.Message;
import jakarta.mail.MessagingException;
import jakarta.mail.SendFailedException;
import jakarta.mail.Session;
import jakarta.mail.Transport;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeMessage;
import java.net.URI;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Pattern;
import org.eclipse.angus.mail.smtp.SMTPAddressFailedException;
import org.jspecify.annotations.Nullable;

/** Sends plain text that links to the review page. A mail holds no parameters, since it is kept and forwarded. */
@Singleton
public class MailCourier implements Courier.OfDigests {
    private static final Pattern ADDRESS = Pattern.compile("[\\w.+'=-]{1,64}@[A-Za-z0-9.-]{1,190}");
    private static final Pattern COULD_BE_A_LINK = Pattern.compile("://|@|\\.(?=\\p{L})");

    private final Optional<URI> server;
    private final String from;
    private final List<String> defaults;
    private final URI dashboard;

    MailCourier(Secrets secrets, NotifySettings settings) {
        dashboard = settings.dashboardUrl();
        server = secrets.url(DestinationSetting.NODGATE_SMTP_URL, "smtp", "smtps");
        from = secrets.setting(DestinationSetting.NODGATE_MAIL_FROM).orElse("");
        defaults = Splitter.on(',')
                .trimResults()
                .omitEmptyStrings()
                .splitToList(secrets.setting(DestinationSetting.NODGATE_MAIL_TO).orElse(""));
        if (server.isPresent() && !(isAddress(from) && defaults.stream().allMatch(MailCourier::isAddress))) {
            throw new IllegalStateException(
                    "NODGATE_MAIL_FROM must be one plain address, and NODGATE_MAIL_TO a list of them with commas between");
        }
    }

    public static boolean isAddress(String text) {
        return ADDRESS.matcher(text).matches();
    }

    @Override
    public Set<Medium> media() {
        return server.isPresent() ? Set.of(Medium.MAIL) : Set.of();
    }

    @Override
    public List<Lane> defaultLanes() {
        return server.isEmpty() ? List.of() : Lists.transform(defaults, address -> new Lane(Medium.MAIL, address));
    }

    @Override
    public List<Destinations.Destination> describe() {
        String detail = server.map(url -> "Through " + url.getHost()
                        + (defaults.isEmpty() ? ", by routes only" : ", to " + String.join(", ", defaults)))
                .orElse("Set NODGATE_SMTP_URL");
        return List.of(new Destinations.Destination("Mail", server.isPresent(), detail));
    }

    @Override
    public int digestSize() {
        return 500;
    }

    @Override
    public Attempt send(Notice notice, @Nullable Subject subject) throws MessagingException {
        if (subject == null) return mail(notice.lane(), "A test from Nodgate", TEST_TEXT);
        String heading = notice.kind() == Notice.Kind.REMINDER ? "Reminder: " : "Approval needed: ";
        return mail(notice.lane(), heading + inert(subject.what()), paragraph(subject));
    }

    @Override
    public Attempt sendDigest(Lane lane, List<Subject> subjects) throws MessagingException {
        return mail(
                lane,
                subjects.size() + " approvals needed",
                subjects.stream().map(this::paragraph).collect(joining("\n")));
    }

    private String paragraph(Subject subject) {
        return "%s asks: %s (%s).\nIt is denied unless approved by %s.\n%s\n"
                .formatted(
                        inert(subject.agent()),
                        inert(subject.what()),
                        inert(subject.grounds()),
                        subject.expiresAt().truncatedTo(ChronoUnit.SECONDS),
                        subject.reviewPage(dashboard));
    }

    /** Mail programs make links of addresses in plain text, and the only link must be ours. */
    private static String inert(String text) {
        return COULD_BE_A_LINK
                .matcher(CharMatcher.breakingWhitespace().replaceFrom(VisibleText.of(text), ' '))
                .replaceAll("[$0]");
    }

    private Attempt mail(Lane lane, String heading, String text) throws MessagingException {
        URI url = server.orElseThrow();
        Session session = session(url);
        var message = new MimeMessage(session);
        message.setFrom(new InternetAddress(from));
        message.setRecipient(Message.RecipientType.TO, new InternetAddress(lane.address()));
        message.setSubject("[Nodgate] " + heading, UTF_8.name());
        message.setHeader("Auto-Submitted", "auto-generated");
        message.setText(text, UTF_8.name());
        List<String> login = Splitter.on(':').limit(2).splitToList(Strings.nullToEmpty(url.getUserInfo()));
        try {
            if (login.size() == 2) Transport.send(message, login.get(0), login.get(1));
            else Transport.send(message);
            return Attempt.SENT;
        } catch (SendFailedException e) {
            if (e.getNextException() instanceof SMTPAddressFailedException refused && refused.getReturnCode() >= 500) {
                return new Attempt.Rejected("The server refused the address: " + refused.getMessage());
            }
            throw e;
        }
    }

    /** Off this machine, nothing is sent unencrypted. */
    private static Session session(URI url) {
        boolean implicitTls = url.getScheme().equals("smtps");
        boolean isLocal = Set.of("localhost", "127.0.0.1", "[::1]").contains(url.getHost());
        var settings = new Properties();
        settings.setProperty("mail.smtp.host", url.getHost());
        settings.setProperty(
                "mail.smtp.port", String.valueOf(url.getPort() > 0 ? url.getPort() : implicitTls ? 465 : 587));
        settings.setProperty("mail.smtp.ssl.enable", String.valueOf(implicitTls));
        settings.setProperty("mail.smtp.starttls.required", String.valueOf(!implicitTls && !isLocal));
        settings.setProperty("mail.smtp.ssl.checkserveridentity", "true");
        for (String timeout : List.of("connectiontimeout", "timeout", "writetimeout")) {
            settings.setProperty("mail.smtp." + timeout, String.valueOf(TIMEOUT.toMillis() / 2));
        }
        return Session.getInstance(settings);
    }
}
