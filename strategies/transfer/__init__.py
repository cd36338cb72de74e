"""Online transfer learning: classification with the help of a related task."""
