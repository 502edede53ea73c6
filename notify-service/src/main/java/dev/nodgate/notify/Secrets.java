package dev.nodgate.notify;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** The settings that only this service sees. Each comes from a variable, or from the file that {@code NAME_FILE} names. */
@Singleton
public class Secrets {
    private final Set<String> hidden = ConcurrentHashMap.newKeySet();

    public Optional<String> setting(DestinationSetting name) {
        String file = System.getenv(name + "_FILE");
        try {
            String value = Strings.isNullOrEmpty(file) ? System.getenv(name.name()) : Files.readString(Path.of(file));
            return Optional.ofNullable(value)
                    .map(text -> text.replace("\uFEFF", "").strip())
                    .filter(text -> !text.isEmpty());
        } catch (IOException e) {
            throw new IllegalStateException("Cannot read the file that " + name + "_FILE names");
        }
    }

    public Optional<String> secret(DestinationSetting name) {
        Optional<String> value = setting(name);
        if (value.filter(text -> !CharMatcher.inRange('!', '~').matchesAllOf(text))
                .isPresent()) {
            throw new IllegalStateException(name + " must be one word, with no spaces or special characters");
        }
        value.ifPresent(hidden::add);
        return value;
    }

    /** The message never repeats the address, whose path or password may be a secret. */
    public Optional<URI> url(DestinationSetting name, String... schemes) {
        return secret(name).map(text -> {
            try {
                var url = new URI(text);
                if (url.getHost() != null && Arrays.asList(schemes).contains(url.getScheme())) {
                    Stream.of(url.getRawPath(), url.getRawQuery(), url.getUserInfo())
                            .filter(part -> part != null && part.length() > 4)
                            .forEach(hidden::add);
                    return url;
                }
            } catch (URISyntaxException e) {
                // Answered below, without the exception, which quotes it.
            }
            throw new IllegalStateException(
                    name + " must be an address that starts with " + String.join(":// or ", schemes) + "://");
        });
    }

    /** For an error that another system has worded. */
    public String scrub(String text) {
        String scrubbed = text;
        for (String secret : hidden.stream()
                .sorted(Comparator.comparingInt(String::length).reversed())
                .toList()) scrubbed = scrubbed.replace(secret, "[masked]");
        return Ascii.truncate(CharMatcher.javaIsoControl().replaceFrom(scrubbed, ' '), 300, "…");
    }
}
