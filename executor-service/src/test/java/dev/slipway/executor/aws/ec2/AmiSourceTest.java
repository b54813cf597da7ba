package dev.slipway.executor.aws.ec2;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.executor.aws.lab.AwsProxy;
import dev.slipway.executor.aws.lab.Ec2Account;
import dev.slipway.executor.cloud.CloudRig;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The search for an image. */
final class AmiSourceTest {
    private final MachineBench bench;
    private final AwsProxy aws;
    private final Ec2Account account;
    private final CloudRig rig;

    AmiSourceTest(@TempDir Path directory) {
        bench = new MachineBench(directory);
        aws = bench.aws;
        account = bench.account;
        rig = bench.rig;
    }

    @AfterEach
    void close() {
        bench.close();
    }

    @Test
    void theNewestMatchOfAllPagesIsTaken() {
        String older = account.addImage("app-1");
        String newer = account.addImage("app-2");
        account.addImage("app-beta");
        aws.on("DescribeImages", (request, moto) -> {
            boolean first = request.parameter("NextToken").isEmpty();
            return moto.apply(request.without("NextToken").with("ImageId.1", first ? older : newer))
                    .edited(body -> body.replaceAll(
                                    "<creationDate>.*?</creationDate>",
                                    "<creationDate>" + (first ? 2020 : 2021) + "-01-01T00:00:00.000Z</creationDate>")
                            .replace(
                                    "</imagesSet>",
                                    first ? "</imagesSet><nextToken>more</nextToken>" : "</imagesSet>"));
        });

        Attributes image = rig.data("aws_ami", "owners = [\"self\"]\nmost_recent = true");

        assertThat(image.string("id")).isEqualTo(newer);
        assertThat(image.string("name")).isEqualTo("app-2");
        assertThat(image.string("arn")).isEqualTo("arn:aws:ec2:us-east-1::image/" + newer);
        assertThat(image.string("root_snapshot_id")).startsWith("snap-");
        assertThat(image.blocks("block_device_mappings").getFirst().entries("ebs"))
                .containsKey("volume_size");
    }

    @Test
    void aSearchMustFindExactlyOneImage() {
        String wanted = account.addImage("app-1");
        account.addImage("app-beta");
        String search = "owners = [\"self\"]\nfilter {\n name = \"name\"\n values = [\"app-*\"]\n }\n";

        assertThat(rig.data("aws_ami", search + "name_regex = \"-[0-9]$\"").string("id"))
                .isEqualTo(wanted);
        assertThat(rig.tryData("aws_ami", search).error().message())
                .contains("2 images match", "app-beta", "most_recent");
        assertThat(rig.tryData("aws_ami", search + "name_regex = \"base\"")
                        .error()
                        .message())
                .contains("No image in us-east-1");
        assertThatThrownBy(() -> rig.data("aws_ami", search + "name_regex = \"(\""))
                .hasMessageContaining("regular expression");
        assertThatThrownBy(() -> rig.data("aws_ami", "most_recent = true")).hasMessageContaining("Set owners");
    }
}
