package dev.slipway.configuration.schema.aws;

import static dev.slipway.configuration.schema.AttributeSchema.optionalOf;
import static dev.slipway.hcl.value.Type.BOOL;
import static dev.slipway.hcl.value.Type.NUMBER;
import static dev.slipway.hcl.value.Type.STRING;

import dev.slipway.configuration.provisioners.Durations;
import dev.slipway.configuration.schema.AttributeSchema;
import dev.slipway.configuration.schema.BlockBuilder;
import dev.slipway.configuration.schema.BlockSchema;
import dev.slipway.configuration.schema.NestedSchema;
import dev.slipway.configuration.schema.NestedSchema.Nesting;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import java.time.Duration;

/** The arguments of {@code provider "aws"}. */
final class ProviderBlockSchema {
    private static final AttributeSchema TEXT = optionalOf(STRING);
    private static final AttributeSchema FLAG = optionalOf(BOOL);
    private static final AttributeSchema NAMES = optionalOf(Type.set(STRING));
    private static final AttributeSchema FILES = optionalOf(Type.list(STRING));

    private static final String OTHER_SERVICES = """
            accessanalyzer account acm acmpca amg amp amplify apigateway apigatewayv2 appautoscaling appconfig
            appfabric appflow appintegrations appintegrationsservice applicationautoscaling applicationinsights
            applicationsignals appmesh appregistry apprunner appstream appsync arcregionswitch arczonalshift athena
            auditmanager autoscaling autoscalingplans backup batch bcmdataexports beanstalk bedrock bedrockagent
            bedrockagentcore billing budgets ce chatbot chime chimesdkmediapipelines chimesdkvoice cleanrooms cloud9
            cloudcontrol cloudcontrolapi cloudformation cloudfront cloudfrontkeyvaluestore cloudhsm cloudhsmv2
            cloudsearch cloudtrail cloudwatch cloudwatchevents cloudwatchevidently cloudwatchlog cloudwatchlogs
            cloudwatchobservabilityaccessmanager cloudwatchrum codeartifact codebuild codecatalyst codecommit
            codeconnections codedeploy codeguruprofiler codegurureviewer codepipeline codestarconnections
            codestarnotifications cognitoidentity cognitoidentityprovider cognitoidp comprehend computeoptimizer
            config configservice connect connectcases controltower costandusagereportservice costexplorer
            costoptimizationhub cur customerprofiles databasemigration databasemigrationservice databrew dataexchange
            datapipeline datasync datazone dax deploy detective devicefarm devopsagent devopsguru directconnect
            directoryservice dlm dms docdb docdbelastic drs ds dsql dynamodb ecr ecrpublic ecs efs eks elasticache
            elasticbeanstalk elasticloadbalancing elasticloadbalancingv2 elasticsearch elasticsearchservice
            elastictranscoder elb elbv2 emr emrcontainers emrserverless es eventbridge events evidently evs finspace
            firehose fis fms fsx gamelift glacier globalaccelerator glue gluedatabrew grafana greengrass groundstation
            guardduty healthlake iam identitystore imagebuilder inspector inspector2 inspectorv2 internetmonitor
            invoicing iot ivs ivschat kafka kafkaconnect kendra keyspaces kinesis kinesisanalytics kinesisanalyticsv2
            kinesisvideo kms lakeformation lambda launchwizard lex lexmodelbuilding lexmodelbuildingservice lexmodels
            lexmodelsv2 lexv2models licensemanager lightsail location locationservice logs m2 macie2 managedgrafana
            mediaconnect mediaconvert medialive mediapackage mediapackagev2 mediapackagevod mediastore memorydb mgn
            mpa mq msk mwaa mwaaserverless neptune neptunegraph networkfirewall networkflowmonitor networkmanager
            networkmonitor notifications notificationscontacts oam observabilityadmin odb opensearch
            opensearchingestion opensearchserverless opensearchservice organizations osis outposts paymentcryptography
            pcaconnectorad pcs pinpoint pinpointsmsvoicev2 pipes polly pricing prometheus prometheusservice qbusiness
            qldb quicksight ram rbin rds rdsdata rdsdataservice recyclebin redshift redshiftdata
            redshiftdataapiservice redshiftserverless rekognition resiliencehub resourceexplorer2 resourcegroups
            resourcegroupstagging resourcegroupstaggingapi rolesanywhere route53domains route53profiles
            route53recoverycontrolconfig route53recoveryreadiness route53resolver rum s3 s3api s3control s3files
            s3outposts s3tables s3vectors sagemaker savingsplans scheduler schemas secretsmanager securityhub
            securitylake serverlessapplicationrepository serverlessapprepo serverlessrepo servicecatalog
            servicecatalogappregistry servicediscovery servicequotas ses sesv2 sfn shield signer sns sqs ssm
            ssmcontacts ssmincidents ssmquicksetup ssmsap ssoadmin stepfunctions storagegateway swf synthetics
            taxsettings timestreaminfluxdb timestreamquery timestreamwrite transcribe transcribeservice transfer uxc
            verifiedpermissions vpclattice waf wafregional wafv2 wellarchitected workmail workspaces workspacesweb
            xray
            """;

    private ProviderBlockSchema() {}

    static BlockSchema schema() {
        BlockBuilder block = new BlockBuilder()
                .attribute(
                        "region",
                        TEXT,
                        "The region. The default is `AWS_REGION`, `AWS_DEFAULT_REGION`, or the profile's.")
                .attribute("allowed_account_ids", NAMES, "The only accounts that may be used.")
                .attribute("forbidden_account_ids", NAMES, "Accounts that may not be used.")
                .atMostOneOf("allowed_account_ids", "forbidden_account_ids")
                .attribute(
                        "skip_credentials_validation",
                        FLAG,
                        "Together with `skip_requesting_account_id`, leaves out the call to STS that checks the credentials and names the account.")
                .attribute("skip_requesting_account_id", FLAG, "See `skip_credentials_validation`.")
                .attribute("skip_region_validation", FLAG, "Accepts a region whose name is not of AWS's form.")
                .attribute(
                        "skip_get_ec2_platforms", FLAG, "Accepted for older files. The platforms are never asked for.")
                .block(
                        "default_tags",
                        NestedSchema.atMostOne(new BlockBuilder()
                                .attribute("tags", TagSchema.TAGS, "The tags.")
                                .build()),
                        "Tags for every resource that can have them.")
                .block(
                        "ignore_tags",
                        NestedSchema.atMostOne(new BlockBuilder()
                                .attribute("keys", NAMES, "Whole keys.")
                                .attribute("key_prefixes", NAMES, "Beginnings of keys.")
                                .build()),
                        "Tags that something else manages. They are not shown, changed or removed.")
                .forPlugin("s3_force_path_style s3_us_east_1_regional_endpoint s3_use_path_style")
                .unsupported("retry_mode tag_policy_compliance token_bucket_rate_limiter_capacity user_agent");
        addCredentials(block);
        addConnection(block);
        return block.build();
    }

    private static void addCredentials(BlockBuilder block) {
        block.attribute("access_key", TEXT.asSensitive(), "An access key's id.")
                .attribute("secret_key", TEXT.asSensitive(), "That key's secret.")
                .attribute("token", TEXT.asSensitive(), "That key's session token, if it is a temporary one.")
                .attribute(
                        "profile",
                        TEXT,
                        "A profile in the shared files. The default is `AWS_PROFILE`, or else `default`.")
                .attribute(
                        "shared_config_files",
                        FILES,
                        "In place of `AWS_CONFIG_FILE` or `~/.aws/config`. Later files take precedence.")
                .attribute(
                        "shared_credentials_files",
                        FILES,
                        "In place of `AWS_SHARED_CREDENTIALS_FILE` or `~/.aws/credentials`. Later files take precedence.")
                .attribute("shared_credentials_file", TEXT, "The older form of `shared_credentials_files`.")
                .atMostOneOf("shared_credentials_files", "shared_credentials_file")
                .attribute(
                        "skip_metadata_api_check",
                        FLAG,
                        "Never asks EC2's metadata service. The default is `AWS_EC2_METADATA_DISABLED`.")
                .attribute(
                        "ec2_metadata_service_endpoint",
                        TEXT,
                        "The URL of EC2's metadata service. The default is `AWS_EC2_METADATA_SERVICE_ENDPOINT`.")
                .attribute(
                        "ec2_metadata_service_endpoint_mode",
                        TEXT.oneOf("IPv4", "IPv6"),
                        "Which of the metadata service's usual addresses to use.")
                .block(
                        "assume_role",
                        NestedSchema.many(
                                Nesting.LIST,
                                role().attribute(
                                                "external_id",
                                                TEXT.asSensitive(),
                                                "The id that the role's trust policy asks for.")
                                        .attribute("source_identity", TEXT, "Who is assuming the role, for CloudTrail.")
                                        .attribute("tags", optionalOf(Type.map(STRING)), "Session tags.")
                                        .attribute(
                                                "transitive_tag_keys",
                                                NAMES,
                                                "The session tags that pass on to later roles.")
                                        .unsupported("duration_seconds")
                                        .build()),
                        "A role to assume. Several blocks make a chain, in their order.")
                .block(
                        "assume_role_with_web_identity",
                        NestedSchema.atMostOne(
                                role().attribute("web_identity_token", TEXT.asSensitive(), "An OpenID Connect token.")
                                        .attribute(
                                                "web_identity_token_file",
                                                TEXT,
                                                "A file that holds the token. The default is `AWS_WEB_IDENTITY_TOKEN_FILE`.")
                                        .atMostOneOf("web_identity_token", "web_identity_token_file")
                                        .build()),
                        "A role to assume with a token, in place of other credentials.");
    }

    private static void addConnection(BlockBuilder block) {
        block.attribute("insecure", FLAG, "Accepts any TLS certificate.")
                .attribute(
                        "custom_ca_bundle",
                        TEXT,
                        "A PEM file of the only authorities to trust. The default is `AWS_CA_BUNDLE`.")
                .attribute(
                        "http_proxy",
                        TEXT.asSensitive(),
                        "A proxy's URL, which also serves for HTTPS if nothing names another. The default is `HTTP_PROXY`.")
                .attribute("https_proxy", TEXT.asSensitive(), "A proxy's URL, for HTTPS. The default is `HTTPS_PROXY`.")
                .attribute(
                        "no_proxy",
                        TEXT,
                        "The hosts and domains to reach with no proxy, with commas between them. The default is `NO_PROXY`.")
                .attribute(
                        "max_retries",
                        optionalOf(NUMBER).between(0, 1000),
                        "How often a request is repeated after throttling or a passing fault. The default is one less than `AWS_MAX_ATTEMPTS`, or else 25.")
                .attribute("sts_region", TEXT, "The region for STS, if it is another.")
                .attribute(
                        "use_fips_endpoint", FLAG, "Uses the FIPS endpoints. The default is `AWS_USE_FIPS_ENDPOINT`.")
                .attribute(
                        "use_dualstack_endpoint",
                        FLAG,
                        "Uses the endpoints that have IPv6 too. The default is `AWS_USE_DUALSTACK_ENDPOINT`.")
                .block(
                        "endpoints",
                        NestedSchema.many(
                                Nesting.SET,
                                new BlockBuilder()
                                        .attribute("ec2", TEXT, "EC2's URL.")
                                        .attribute("route53", TEXT, "Route 53's URL.")
                                        .attribute("sso", TEXT, "The URL of IAM Identity Center's portal.")
                                        .attribute("sts", TEXT, "STS's URL.")
                                        .forPlugin(OTHER_SERVICES)
                                        .build()),
                        "URLs in place of AWS's own. They take precedence over `AWS_ENDPOINT_URL` and its forms for each service.");
    }

    private static BlockBuilder role() {
        return new BlockBuilder()
                .attribute("role_arn", TEXT, "The role. With none, the block does nothing.")
                .attribute("session_name", TEXT, "The session's name, for CloudTrail.")
                .attribute(
                        "duration",
                        TEXT.checked(
                                ProviderBlockSchema::isSessionLength, "must be a duration from \"15m\" to \"12h\""),
                        "How long the credentials last. They are renewed when needed.")
                .attribute("policy", TEXT, "A policy, in JSON, that limits the session.")
                .attribute("policy_arns", NAMES, "Managed policies that limit the session.");
    }

    private static boolean isSessionLength(Value text) {
        return text.asString().isEmpty()
                || Durations.parse(text.asString())
                        .filter(length -> length.toMinutes() >= 15 && length.compareTo(Duration.ofHours(12)) <= 0)
                        .isPresent();
    }
}
