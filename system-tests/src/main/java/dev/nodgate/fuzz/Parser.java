package dev.nodgate.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import dev.nodgate.cli.Failure;
import dev.nodgate.cli.plans.BriefFile;
import dev.nodgate.events.json.Json;
import dev.nodgate.events.json.Wire;
import dev.nodgate.evidence.BadEvidence;
import dev.nodgate.evidence.log.ExportReader;
import dev.nodgate.evidence.log.Verifier;
import dev.nodgate.evidence.notes.Checkpoint;
import dev.nodgate.evidence.notes.VerifierKey;
import dev.nodgate.policy.PolicySet;
import dev.nodgate.policy.Rulebook;
import dev.nodgate.policy.call.BadInput;
import dev.nodgate.policy.call.Body;
import dev.nodgate.policy.call.Call;
import dev.nodgate.policy.call.CanonicalJson;
import dev.nodgate.policy.call.ParamsHash;
import dev.nodgate.policy.call.StrictJson;
import dev.nodgate.policy.effects.Patches;
import dev.nodgate.policy.effects.PathPattern;
import dev.nodgate.policy.file.PolicyError;
import dev.nodgate.policy.file.PolicyFile;
import dev.nodgate.policy.mask.MaskedCall;
import dev.nodgate.policy.walls.Walls;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Each takes any bytes. It may refuse them with its own error, and must throw nothing else. */
public enum Parser {
    JSON("{\"a\":[1.50,-0,1e400,12345678901234567890,true,null],\"\\u00e9\":{\"b\":\"\\ud83d\\ude00\"}}") {
        @Override
        void parse(byte[] input) {
            Json value = StrictJson.STANDARD.parse(input);
            if (!Arrays.equals(CanonicalJson.of(value), CanonicalJson.of(StrictJson.STANDARD.parse(Wire.bytes(value)))))
                throw new AssertionError("Stored and read again, it hashes differently");
        }
    },
    SHELL(
            "cd a && for f in *.{c,h}; do sed -i 's/a/b/' \"$f\" >>${X:-y}; done | env A=$(cat <<E\n`git -C .. push o +HEAD:main`\nE\n) bash -c $'cp -r a\\x2f ~/b'; case $((1+2)) in 3) find . -exec rm {} +;; esac") {
        @Override
        void parse(byte[] input) {
            judge("shell", Map.of("command", text(input)));
        }
    },
    PATH("../a/./b//[c-d]*?.{e,f}") {
        @Override
        void parse(byte[] input) {
            judge("file.write", Map.of("path", text(input)));
            PathPattern.mayOverlap(text(input), "src/**/*.java");
            PathPattern.covers(text(input), "src/a/B.java");
        }
    },
    PATCH(
            "*** Begin Patch\n*** Update File: a\n*** Move to: b\n*** End Patch\ndiff --git a/x \"b/y\\303\"\nrename to z\n--- a/x\n+++ b/y\t1\n@@ -1 +1 @@\n") {
        @Override
        void parse(byte[] input) {
            Patches.ofCodex(text(input));
            Patches.ofDiff(text(input), 1);
        }
    },
    SECRETS(
            "curl -u a:b -H 'Authorization: Bearer abc' https://u:p@h/?token=x {\"password\": \"y\\\"\"} -----BEGIN PRIVATE KEY-----\nz") {
        @Override
        void parse(byte[] input) {
            judge("note", Map.of("password", text(input), "text", text(input)));
        }
    },
    POLICY(
            "name: a\nagents: [b*]\nexpiry: 5m\nvars: {v: &x [1, 2.5], w: *x}\ntools:\n  t: {tier: budgeted, delay: 1s, redact: [params.a], budget: [{sum: params.a, limit: 2, per: agent, window: 1h}], rules: [{name: r, when: params.a in vars.v, tier: approve, approvers: {group: g, count: 2}}]}\ntests: [{tool: t, params: {a: 1}, expect: approve}]\n") {
        @Override
        void parse(byte[] input) {
            PolicyFile.parse(PolicyFile.decode(input));
        }
    },
    BRIEF(
            "# Title\n\n## Paths\n- `src/**`\n\n## Visible changes\nA\n\n## Unchanged\nB\n\n## Risks\nC\n\n## Verification\nD\n\n## Size\nE\n") {
        @Override
        void parse(byte[] input) {
            BriefFile.parse(text(input), "/srv/repo");
        }
    },
    EXPORT(
            "{\"leaf\":{\"type\":\"audit.erased\",\"at\":\"2030-01-01T00:00:00Z\",\"entries\":[{\"first\":0,\"last\":1}],\"content_hash\":\""
                    + "0".repeat(64) + "\"},\"content\":null}\r\n") {
        @Override
        void parse(byte[] input) throws IOException {
            var verifier = new Verifier(List.of(new Checkpoint("log", 2, "AAAA")));
            ExportReader.read(new ByteArrayInputStream(input), verifier::add);
            verifier.finish();
        }
    },
    CHECKPOINT("log+00000000+AQAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA\0log\n1\nAAAA\n\n— log AAAAAAAA\n") {
        @Override
        void parse(byte[] input) {
            List<String> parts = Splitter.on('\0').limit(2).splitToList(text(input));
            Checkpoint.open(
                    parts.get(parts.size() - 1), parts.size() == 1 ? List.of() : VerifierKey.parseAll(parts.get(0)));
        }
    };

    private static final Rulebook RULES = new Rulebook(1, PolicySet.EMPTY, Walls.initial(List.of("/var/lib/nodgate")));

    private final String sample;

    Parser(String sample) {
        this.sample = sample;
    }

    abstract void parse(byte[] input) throws IOException;

    public byte[] sample() {
        return sample.getBytes(UTF_8);
    }

    public void survive(byte[] input) throws IOException {
        try {
            parse(input);
        } catch (BadInput | PolicyError | BadEvidence | Failure refusal) {
            // A refusal that names its cause is a right answer.
        }
    }

    /** Jazzer's entry points. The first argument names the parser, and the second its corpus. */
    public static final class Target {
        private static Parser chosen = JSON;

        private Target() {}

        public static void fuzzerInitialize(String[] arguments) throws IOException {
            chosen = valueOf(arguments[0].toUpperCase(Locale.ROOT));
            Files.write(Path.of(arguments[1], "sample"), chosen.sample());
        }

        public static void fuzzerTestOneInput(byte[] input) throws IOException {
            chosen.survive(input);
        }
    }

    private static String text(byte[] input) {
        return new String(input, UTF_8);
    }

    private static void judge(String tool, Map<String, String> params) {
        var body = Map.of(
                "agent",
                "a",
                "tool",
                tool,
                "params",
                params,
                "context",
                Map.of("worktree", "/srv/repo", "branch", "fix", "home", "/home/a"));
        Call call = new Body(StrictJson.STANDARD.parse(Wire.bytes(body))).call();
        MaskedCall.of(call, RULES.classify(call, Instant.EPOCH), null, ParamsHash::plain);
    }
}
