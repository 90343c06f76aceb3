from typing import Any

from pydantic import Field

from startup_assets.settings import Section


class Cluster(Section):
    broker: str | None = Field(None, description="A Redis URL. With one, Dagster's runs go to Celery workers")
    longest_step_seconds: int = Field(
        6 * 3600, ge=1, description="A step not finished by then is handed to another worker, as after a crash"
    )

    def celery_arguments(self) -> dict[str, Any]:
        """What the executor and the workers must agree on."""
        return {
            "broker": self.broker,
            "backend": self.broker,
            "config_source": {
                # A step stays in the queue until it ends, so that a killed worker cannot hang the run.
                "task_acks_late": True,
                "task_reject_on_worker_lost": True,
                "worker_prefetch_multiplier": 1,
                "task_default_queue": "dagster",
                "broker_transport_options": {
                    "visibility_timeout": self.longest_step_seconds,
                    "unacked_restore_interval": 1,
                    "unacked_restore_throttle": 1,
                },
            },
        }
