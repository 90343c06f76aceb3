"""Features the plain way: filter the rounds to one date, group by company, and do it again for the next date."""

from datetime import date

import pandas as pd


def features_on(day: date, rounds: pd.DataFrame, deals: pd.DataFrame, exits: pd.DataFrame) -> pd.DataFrame:
    """Indexed by company, for those with a round and no exit by `day`."""
    now = pd.Timestamp(day)
    gone = exits.loc[exits.known_on <= now, "company_id"]
    past = rounds[(rounds.known_on <= now) & ~rounds.company_id.isin(gone)].copy()
    past["age"] = (now - past.announced_on).dt.days
    past["amount_usd"] = past.amount_usd.round().where(past.amount_usd >= 0.5)
    past = past.sort_values(["age", "amount_usd", "event_id"], ascending=[True, False, True])
    features = past.groupby("company_id").agg(
        round_count=("age", "size"),
        days_since_round=("age", "min"),
        days_since_first_round=("age", "max"),
        mean_amount_usd=("amount_usd", "mean"),
        max_amount_usd=("amount_usd", "max"),
        last_amount_usd=("amount_usd", lambda amounts: amounts.iloc[0]),
        step_up=("amount_usd", lambda amounts: amounts.iloc[0] / amounts.iloc[1] if len(amounts) > 1 else None),
        last_gap_days=("age", lambda ages: ages.iloc[1] - ages.iloc[0] if len(ages) > 1 else None),
        rounds_last_year=("age", lambda ages: (ages < 365).sum()),
    )

    held = deals.loc[deals.known_on <= now, ["investor_id", "company_id"]].drop_duplicates()
    held["portfolio"] = held.groupby("investor_id").company_id.transform("size")
    backers = held.groupby("company_id").agg(
        investor_count=("portfolio", "size"), largest_portfolio=("portfolio", "max")
    )
    return features.join(backers).astype(float)
