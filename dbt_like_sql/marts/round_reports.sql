SELECT * FROM {{ parts('round_reports') }}
