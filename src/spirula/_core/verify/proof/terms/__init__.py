"""Values as expressions over the inputs. Both modules use one table, so equal expressions are one object."""
