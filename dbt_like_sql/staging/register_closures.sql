-- Only for the entity that the user named or accepted: one matched by name may be a predecessor, wound up after a move.
SELECT
    matches.company_id,
    least(closed_on, entries.known_on) AS exited_on,
    entries.known_on,
    'closure' AS kind,
    NULL AS price_usd,
    NULL AS acquirer
FROM {{ ref('register_entries') }} AS entries
JOIN {{ ref('register_matches') }} AS matches USING (register, number)
WHERE status = 'closed'
    AND points >= 100  -- what an id or a number weighs
    AND {{ known_by('matches.known_on', 'entries.known_on') }}
QUALIFY row_number() OVER (PARTITION BY matches.company_id ORDER BY entries.known_on, exited_on) = 1
