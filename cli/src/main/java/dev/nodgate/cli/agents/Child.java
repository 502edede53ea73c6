package dev.nodgate.cli.agents;

import com.google.common.base.Strings;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.nodgate.cli.Failure;
import dev.nodgate.cli.OperatorClient;
import dev.nodgate.cli.stack.Host;
import dev.nodgate.cli.stack.ServiceProcess;
import java.io.IOException;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;

/** A command that runs on this one's terminal. */
public final class Child {
    private static final int CANNOT_RUN = 127;
    private static final Duration TIME_TO_STOP = Duration.ofSeconds(10);
    private static final Duration TIME_TO_FINISH = Duration.ofSeconds(30);

    /** Where the nodgate script keeps a locale that it had to override for this JVM. */
    private static final String USERS_LOCALE = "NODGATE_USERS_LC_ALL";

    private final ProcessBuilder builder;

    public Child(List<String> command) {
        // Java has already put this character in place of each byte that it could not decode.
        if (command.stream().anyMatch(word -> word.contains("\uFFFD"))) {
            throw Failure.wrongUse("the command is not valid UTF-8, so it could not be run exactly as given");
        }
        builder = new ProcessBuilder(command).inheritIO();
        environment().remove(OperatorClient.TOKEN_VARIABLE);
        environment().keySet().removeIf(ServiceProcess::isForNotifications);
        String locale = environment().remove(USERS_LOCALE);
        if (locale != null) environment().compute("LC_ALL", (name, overridden) -> Strings.emptyToNull(locale));
    }

    public Map<String, String> environment() {
        return builder.environment();
    }

    /** Returns its exit status. An interrupt stops it. */
    public int run() {
        Process process;
        try {
            process = builder.start();
        } catch (IOException e) {
            System.err.println("nodgate: " + e.getMessage());
            return CANNOT_RUN;
        }
        try {
            return process.waitFor();
        } catch (InterruptedException e) {
            return stop(process);
        }
    }

    /** Starts it with its input and output as pipes. */
    public Process startPiped() {
        try {
            return builder.redirectInput(ProcessBuilder.Redirect.PIPE)
                    .redirectOutput(ProcessBuilder.Redirect.PIPE)
                    .start();
        } catch (IOException e) {
            throw new Failure(String.valueOf(e.getMessage()));
        }
    }

    /** Asks it to stop, then makes it. Returns its exit status. */
    public static int stop(Process process) {
        process.destroy();
        process.onExit()
                .completeOnTimeout(process, TIME_TO_STOP.toMillis(), TimeUnit.MILLISECONDS)
                .join();
        return process.destroyForcibly().onExit().join().exitValue();
    }

    /** A terminal sends Ctrl-C to the child as well, and an agent may take it only to cancel its turn. */
    public static void leaveCtrlCToIt() {
        if (!Host.hasTerminal()) return;
        try {
            // By reflection, since the compiler's warning about this class cannot be silenced.
            Class<?> signal = Class.forName("sun.misc.Signal");
            Class<?> handler = Class.forName("sun.misc.SignalHandler");
            Object ignore = MethodHandleProxies.asInterfaceInstance(
                    handler, MethodHandles.empty(MethodType.methodType(void.class, signal)));
            signal.getMethod("handle", signal, handler)
                    .invoke(null, signal.getConstructor(String.class).newInstance("INT"), ignore);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Turns Ctrl-C into an interrupt of {@code work}, and leaves it time to put things in order. */
    public static int interruptedBySignal(IntSupplier work) {
        var finished = new CountDownLatch(1);
        Thread main = Thread.currentThread();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            if (finished.getCount() > 0) main.interrupt();
            boolean unused = Uninterruptibles.awaitUninterruptibly(finished, TIME_TO_FINISH);
        }));
        try {
            return work.getAsInt();
        } finally {
            finished.countDown();
        }
    }
}
