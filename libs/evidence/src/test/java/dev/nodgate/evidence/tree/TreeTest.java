package dev.nodgate.evidence.tree;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TreeTest {
    /** The reference leaves and roots of transparency-dev/merkle. */
    private static final List<byte[]> LEAVES = Stream.of(
                    "", "00", "10", "2021", "3031", "40414243", "5051525354555657", "606162636465666768696a6b6c6d6e6f")
            .map(HexFormat.of()::parseHex)
            .toList();

    private static Frontier treeOf(List<byte[]> leaves) {
        var tree = new Frontier();
        leaves.forEach(tree::add);
        return tree;
    }

    @ParameterizedTest
    @CsvSource({
        "0, e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855",
        "1, 6e340b9cffb37a989ca544e6bb780a2c78901d3fb33738768511a30617afa01d",
        "3, aeb6bcfe274b70a14fb067a5e5578264db0fa9b51af5e0ba159158f329e06e77",
        "7, ddb89be403809e325750d3d263cd78929c2942b7942a34b77e122c9594a74c8c",
        "8, 5dc9da79a70659a9ad559cb701ded9a2ab9d823aad2f4960cfe370eff4604328"
    })
    void rootsMatchTheReference(int size, String root) {
        assertThat(treeOf(LEAVES.subList(0, size)).root()).asHexString().isEqualToIgnoringCase(root);
    }

    @Test
    void everyProofLeadsToTheRootAndOnlyFromItsOwnPlace() {
        List<byte[]> leaves =
                IntStream.range(0, 40).mapToObj(n -> new byte[] {(byte) n}).toList();
        Subtrees stored = (level, index) -> treeOf(leaves.subList((int) index << level, (int) (index + 1) << level))
                .root();
        for (int size = 1; size <= leaves.size(); size++) {
            byte[] root = treeOf(leaves.subList(0, size)).root();
            for (int index = 0; index < size; index++) {
                List<byte[]> proof = Inclusion.prove(stored, index, size);
                Frontier earlier = treeOf(leaves.subList(0, index));

                assertThat(Inclusion.rootOf(leaves.get(index), index, size, proof)
                                .orElseThrow())
                        .isEqualTo(root);
                assertThat(Inclusion.rootOf(leaves.get(index), index + 1, size, proof)
                                .orElse(new byte[0]))
                        .isNotEqualTo(root);
                assertThat(Frontier.restore(index, earlier.save())
                                .extend(stored, 0, size)
                                .root())
                        .isEqualTo(root);
            }
        }
    }
}
