# Copy to .gitlab-ci.yml. It needs:
#   - a runner that has slipway on its PATH and can reach the server
#   - the CI/CD variables SLIPWAY_ADDR and SLIPWAY_TOKEN, which is masked and has the role operator
stages: [plan, apply]

variables:
  SLIPWAY_STACK: web

plan:
  stage: plan
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  script:
    - slipway plan infra

propose:
  stage: plan
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  script:
    - RUN=$(slipway apply -detach infra)
    - echo "RUN=$RUN" > run.env
    - slipway show -wait "$RUN"
  artifacts:
    reports:
      dotenv: run.env

# Starting this job is the approval. Protect the environment to say who may.
apply:
  stage: apply
  needs: [propose]
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
      when: manual
  environment:
    name: production
    url: $URL
  script:
    - slipway approve -follow -junit slipway.xml "$RUN"
    - URL=$(slipway output -raw url)
    - echo "URL=$URL" > outputs.env
  artifacts:
    when: always
    reports:
      junit: slipway.xml
      dotenv: outputs.env

withdraw:
  stage: apply
  needs: [propose]
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
      when: manual
      allow_failure: true
  script:
    - slipway cancel "$RUN"
