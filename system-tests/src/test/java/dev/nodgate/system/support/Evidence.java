package dev.nodgate.system.support;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ObjectArrays;
import java.nio.file.Path;
import java.util.UUID;

/** What an auditor is given: an export, its checkpoint and the key. */
public record Evidence(Path export, Path checkpoint, Path key) {
    public static Evidence from(Deployment nodgate) {
        Path base = Deployment.SCRATCH.resolve("audit " + UUID.randomUUID());
        Cli.Result result = nodgate.cli("audit", "export", "--out", base + ".jsonl");
        assertThat(result.status()).as(result.output()).isZero();
        return new Evidence(Path.of(base + ".jsonl"), Path.of(base + ".checkpoint"), Path.of(base + ".key"));
    }

    /** The exit status, and what it printed. */
    public String verify(String... more) {
        Cli.Result result = Cli.run(ObjectArrays.concat(
                new String[] {
                    "audit", "verify", export.toString(), "--checkpoint", checkpoint.toString(), "--key", key.toString()
                },
                more,
                String.class));
        return result.status() + " " + result.output();
    }
}
