package dev.nodgate.cli.stack;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.nodgate.cli.Failure;
import dev.nodgate.cli.provision.DatabaseProvisioner;
import dev.nodgate.evidence.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;

/** How PostgreSQL is created and started. */
final class PostgresProcess {
    private static final List<String> SETTINGS = List.of(
            "listen_addresses=" + Host.LOOPBACK,
            "unix_socket_directories=",
            "fsync=on",
            "synchronous_commit=on",
            // On macOS a plain fsync leaves the data in the drive's cache.
            "wal_sync_method=" + (Host.isMac() ? "fsync_writethrough" : "fdatasync"),
            "shared_buffers=96MB",
            "max_wal_size=2GB",
            "wal_buffers=16MB",
            "autovacuum_naptime=10s",
            "jit=off",
            "io_method=sync",
            // The passwords are 256 random bits, so stretching them would only slow each connection.
            "scram_iterations=16",
            "log_checkpoints=off",
            "log_error_verbosity=terse");

    private final Stack stack;
    private final Path cluster;

    PostgresProcess(Stack stack) {
        this.stack = stack;
        cluster = stack.data().root().resolve(Part.POSTGRES.word());
    }

    ProcessBuilder prepare() throws IOException, InterruptedException {
        if (!Files.exists(cluster)) create();
        new RestoreMark(stack.data()).noticeRestore();
        Path lock = cluster.resolve("postmaster.pid");
        // After a crash its id may belong to a zombie or to another program, and PostgreSQL would refuse to start.
        if (PidFile.read(lock)
                .filter(holder -> !Part.POSTGRES.isRunning(holder, stack.data()))
                .isPresent()) {
            Files.delete(lock);
        }
        List<String> command = program(
                "postgres",
                Part.POSTGRES.signature(stack.data()),
                "--port=" + stack.ports().postgres());
        SETTINGS.forEach(setting -> command.add("--" + setting));
        return stack.process(command);
    }

    /** In a draft directory, so that an interrupted first start leaves no half-made database. */
    private void create() throws IOException, InterruptedException {
        Path draft = stack.data().run().resolve("postgres-draft");
        if (Files.exists(draft)) MoreFiles.deleteRecursively(draft, RecursiveDeleteOption.ALLOW_INSECURE);
        Path password = stack.data().run().resolve("postgres-password");
        PrivateFiles.write(password, stack.secrets().postgres(DatabaseProvisioner.ADMIN));
        Process initdb = stack.process(program(
                        "initdb",
                        "--pgdata=" + draft,
                        "--username=" + DatabaseProvisioner.ADMIN,
                        "--pwfile=" + password,
                        "--auth=scram-sha-256",
                        "--encoding=UTF8",
                        "--locale=C"))
                .start();
        String output = new String(initdb.getInputStream().readAllBytes(), UTF_8);
        Files.delete(password);
        if (initdb.waitFor() != 0) {
            String hint = Host.isRoot() ? "As root this needs user namespaces; try again as a plain user.\n" : "";
            throw new Failure("PostgreSQL could not be set up. " + hint + output.strip());
        }
        Files.move(draft, cluster, StandardCopyOption.ATOMIC_MOVE);
    }

    private List<String> program(String name, String... arguments) throws IOException {
        var command = new ArrayList<String>();
        if (Host.isRoot()) {
            // PostgreSQL refuses to run as root. In a user namespace of its own it is nobody, with root's files.
            if (!Host.hasProgram("unshare"))
                throw new Failure("PostgreSQL will not run as root here; use a plain user");
            command.addAll(List.of("unshare", "--user"));
        }
        command.add(PostgresBinaries.directory(stack.data())
                .resolve("bin")
                .resolve(name)
                .toString());
        command.addAll(List.of(arguments));
        return command;
    }
}
