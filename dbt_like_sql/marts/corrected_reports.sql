SELECT * FROM {{ ref('round_reports') }}
