package dev.nodgate.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nodgate.bench.McpPeers;
import dev.nodgate.system.support.Cli;
import dev.nodgate.system.support.Deployment;
import dev.nodgate.system.support.Slow;
import dev.nodgate.system.support.SystemTest;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class McpProxyTest extends SystemTest {
    @Test
    @Slow
    void withTheOlderSdkAndTheConformanceSuite() throws IOException {
        withTheOfficialSdks("handshake");
    }

    @ParameterizedTest
    @ValueSource(strings = {"sessionless", "wire"})
    void withTheOfficialSdks(String suite) throws IOException {
        Path output = Deployment.SCRATCH.resolve("mcp-" + suite + ".txt");
        Process node = McpPeers.node(nodgate.data(), "--test", "--test-reporter=tap", suite + ".test.mjs")
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();

        Cli.Result result = new Cli(node, output).finish();

        assertThat(result.status()).as(result.output()).isZero();
        assertThat(result.output()).containsPattern("# pass [2-9]|# pass \\d\\d");
    }
}
