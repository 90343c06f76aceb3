"""The Celery application of a cluster's workers: `celery --app startup_assets.cluster worker`."""

from dagster_celery.make_app import make_app
from dagster_celery.tasks import create_task

from startup_assets.settings.cluster import Cluster
from startup_assets.store import Store

app = make_app(Store.open().settings(Cluster).celery_arguments())
execute_plan = create_task(app)
