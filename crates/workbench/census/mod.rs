//! Soups and censuses, as reports.
