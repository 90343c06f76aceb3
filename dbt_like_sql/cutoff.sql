{# The one rule: nothing is read before the day on which it was known. Every query goes through `known_by`. #}

{% macro known_by(known_on, day) -%}
    {{ known_on }} <= {{ day }}
{%- endmacro %}

{# A fact table as it stood at the end of one day. #}
{% macro until(facts, day) -%}
    SELECT * FROM {{ facts }} WHERE {{ known_by('known_on', day) }}
{%- endmacro %}

{# Each row of a table, paired with every snapshot date by which it was known and not yet superseded. #}
{% macro per_snapshot(snapshots, facts, is_versioned, days) -%}
(
    SELECT snapshots.snapshot_date, facts.*
    FROM {{ snapshots }} AS snapshots
    JOIN {{ facts }} AS facts
        ON {{ known_by('facts.known_on', 'snapshots.snapshot_date') }}
        {% if days %} AND facts.known_on > snapshots.snapshot_date - {{ days }} {% endif %}
        {% if is_versioned %}
        AND NOT {{ known_by("coalesce(facts.superseded_on, 'infinity')", 'snapshots.snapshot_date') }}
        {% endif %}
)
{%- endmacro %}
