# Dagster's state for a cluster. Copy this file into DAGSTER_HOME, a folder that every machine shares.
telemetry:
  enabled: false
storage:
  postgres:
    postgres_url:
      env: DAGSTER_POSTGRES_URL # postgresql+psycopg2://user:password@host:5432/dagster
nux:
  enabled: false
concurrency:
  runs:
    max_concurrent_runs: 4
    tag_concurrency_limits: # two runs of one date would mix their facts
      - {key: dagster/partition, value: {applyLimitPerUniqueValue: true}, limit: 1}
